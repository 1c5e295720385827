"""`prlib extend`: give a student more time."""

from pathlib import Path

from prlib.practice.draws import plain_id
from prlib.practice.wording import printable
from prteach.grading.gradebook import find_roster
from prteach.grading.lateness import spelled
from prteach.grading.settings import Settings
from prteach.homework.assignment import Assignment
from prteach.lms.dates import read_date
from prteach.shell import command


def extend(folder: Path, student: str, until: str) -> None:
    """`until` is a date, or "none" to take the extension back."""
    Assignment.load(folder)
    settings, key = Settings.load(folder), _key(folder, student)
    if until.strip().lower() == "none":
        if settings.extensions.pop(key, None) is None:
            raise ValueError(f"{student} has no extension to take back.")
        said = f"{key} has no extension any more."
    else:
        end = read_date(until)
        settings.extensions[key] = end.isoformat()
        said = f"{key} may hand in until {spelled(end)}, with no penalty."
        said += " Until then, everyone's feedback holds only marks." * (key in settings.running_extensions())
    settings.save(folder)
    print(printable(said))
    if (folder / "feedback.zip").exists():
        print(f"What you exported before does not know of this. Before you upload it: {command('export', folder)}")


def _key(folder: Path, student: str) -> str:
    """What the grades call the student."""
    if not plain_id(student):
        raise ValueError("--student needs the student's login or e-mail address.")
    if not (roster := find_roster(folder, None)):
        return plain_id(student)
    if not (found := roster.by_key(student) or roster.by_file_name(student)):
        raise ValueError(f"{student} is not on the roster. Name the student as grades.csv does.")
    return plain_id(found.key)
