"""The options of the lecturer's commands. Each command imports what it needs only when it runs."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import fields
from pathlib import Path

from prteach.homework.limits import Limits


def _release(arguments: Namespace) -> None:
    from prteach.homework.release import release

    questions = " ".join(arguments.questions).replace(",", " ").split()
    release(arguments.sheet, arguments.out, arguments.name, questions, arguments.points)


def _release_options(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_release)
    add = parser.add_argument
    add("sheet", help="the sheet's name, such as metrics")
    add("--out", type=Path, required=True, metavar="FOLDER", help="the assignment's folder")
    add("--name", help="the assignment's name, which seeds the numbers (default: the folder's)")
    add("--questions", nargs="+", action="extend", default=[], metavar="ID", help="release only these, in this order")
    add("--points", nargs="+", action="extend", default=[], metavar="ID=N", help="change what questions are worth")


def _grade(arguments: Namespace) -> None:
    from prteach.homework.grade import grade

    limits = Limits(**{limit.name: getattr(arguments, limit.name) for limit in fields(Limits)})
    files = arguments.folder, arguments.submissions, arguments.roster
    grade(*files, limits, not arguments.no_sandbox, arguments.jobs, arguments.separator)


def _grade_options(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_grade)
    add = parser.add_argument
    add("folder", type=Path, help="the assignment's folder")
    add("submissions", type=Path, help="a Canvas or Moodle download, or any zip file or folder")
    add(
        "--roster", type=Path, metavar="CSV", help="a Canvas gradebook, a Moodle grading worksheet, or a list of logins"
    )
    add("--jobs", type=int, metavar="N", help="notebooks to run at once (default: one a core, at most 8)")
    add("--separator", choices=[",", ";"], metavar="SIGN", help='for marking.csv; German Excel needs ";"')
    add("--no-sandbox", action="store_true", help="run the students' code with access to all your files")
    for limit in fields(Limits):
        meaning = f"{limit.metadata['help']} (default: {limit.default})"
        add(f"--{limit.name.replace('_', '-')}", type=float, default=limit.default, metavar="N", help=meaning)


def _export(arguments: Namespace) -> None:
    from prteach.homework.export import export

    export(arguments.folder, arguments.roster, arguments.column, arguments.scale)


def _export_options(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_export)
    add = parser.add_argument
    add("folder", type=Path, help="the assignment's folder")
    add("--roster", type=Path, metavar="CSV", help="a newer file from the LMS (default: the one given to grade)")
    add("--column", help="the gradebook's column (default: the one named like the assignment)")
    add("--scale", action=BooleanOptionalAction, help="convert the marks if the LMS has another maximum")


ADD_OPTIONS = {"release": _release_options, "grade": _grade_options, "export": _export_options}
