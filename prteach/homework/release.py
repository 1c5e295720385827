"""`prlib release`: from sheets and question files to a notebook to post, and a folder that grades it."""

import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from prlib.practice.wording import counted, listed, printable
from prteach.authoring.checks import require_sound
from prteach.files import keep_old, write, write_keeping_old
from prteach.homework.assignment import Assignment
from prteach.homework.choosing import Selection, select
from prteach.homework.notebook import HomeworkNotebook
from prteach.homework.proof import prove
from prteach.homework.sealing import can_be_copied, is_published, pool_sizes
from prteach.shell import command
from prteach.sources import located

MAX_NOTEBOOK_BYTES = 1_000_000


@dataclass(frozen=True)
class Request:
    """The command's words. `questions` are ids, and each of `points` reads "id=number"."""

    sources: list[str]
    folder: Path
    name: str | None = None
    questions: list[str] = field(default_factory=list)
    points: list[str] = field(default_factory=list)
    is_open: bool = False
    site: str | None = None


def release(request: Request) -> None:
    """Write the assignment once every check has passed, and else nothing."""
    folder = request.folder
    before = Assignment.load(folder) if (folder / "manifest.json").exists() else None
    selection = select(request.sources, request.questions, request.points, before)
    assignment = _assignment(request, selection, before)
    remarks = require_sound(selection.entries.values())
    book = HomeworkNotebook(assignment)
    _draw(book, selection)
    notebook = book.file_with_additions(assignment.notebook) if before else book.file()
    if len(notebook) > MAX_NOTEBOOK_BYTES:
        raise ValueError(
            f"The notebook would have {len(notebook) / 1e6:.1f} MB, and the limit is {MAX_NOTEBOOK_BYTES // 10**6}. "
            "Release fewer questions, or make their prompts shorter."
        )

    _store_private(assignment, before)
    assignment.save()
    if before and before.notebook != assignment.notebook and before.notebook.exists():
        keep_old(before.notebook)
        before.notebook.unlink()
    write_keeping_old(assignment.notebook, notebook)
    print(printable("\n".join([*remarks, *_summary(assignment), *_changes(assignment, before)])))
    print(f"Post {assignment.notebook}, and nothing else from this folder.")
    print(f"Then: {command('grade', folder, 'SUBMISSIONS', '--roster', 'ROSTER.csv')}")


def _assignment(request: Request, selection: Selection, before: Assignment | None) -> Assignment:
    """All but the editions, which take a draw."""
    folder, entries = request.folder, selection.entries
    name = (request.name or (before.name if before else folder.resolve().name)).strip()
    if before and before.is_sealed and request.is_open:
        raise ValueError(
            f"{folder} is sealed, and students may be at work on it. For open homework, use another folder."
        )
    if before and _is_graded(before) and (before.name != name or entries.keys() - before.points.keys()):
        raise ValueError(
            f"{folder} has been graded, so questions can be dropped or given other points, but the name must stay, "
            "and no question can be added. For another assignment, use another folder."
        )
    site = (before.site if before else "") if request.site is None else request.site
    if site and not re.fullmatch(r"https?://\S+", site):
        raise ValueError(f"--site needs the address of the course's site, starting with https://, and not {site!r}.")

    secret = before.secret if before else "" if request.is_open else secrets.token_hex(32)
    pools = pool_sizes([entry.declaration for entry in entries.values()]) if secret else {}
    return Assignment(
        folder=folder,
        name=name,
        sheet=selection.sheet,
        points=selection.points,
        draw_versions={id: entry.declaration.draw_version for id, entry in entries.items()},
        pools=pools | (before.pools if before else {}),  # a pool's size decides who gets which numbers
        origins=selection.origins,
        left_out=selection.left_out,
        site=site,
        secret=secret,
    )


def _is_graded(assignment: Assignment) -> bool:
    return (assignment.folder / "marking.csv").exists()


def _draw(book: HomeworkNotebook, selection: Selection) -> None:
    """Fill in the editions, and prove the notebook. A private question may still crash on these very numbers."""
    assignment = book.assignment
    for id, entry in selection.entries.items():
        if entry.text and entry.path:
            try:
                assignment.editions[id] = assignment.edition_of(entry.declaration)
                for draws in assignment.pool(id) if assignment.is_sealed else ():
                    variant = assignment.sealed_variant(entry.declaration, draws)
                    if not (variant.text() and variant.solution() and variant.is_defined()):
                        raise ValueError(f"it has no single right answer on the numbers {variant.numbers}")
            except Exception as error:
                raise ValueError(f"{located(error, entry.path, entry.text)}\nNothing was written.") from None
        assignment.loaded[id, assignment.editions.get(id, "")] = entry
    prove(book)


def _store_private(assignment: Assignment, before: Assignment | None) -> None:
    for id, edition in assignment.editions.items():
        path = assignment.private_file(id)
        if before and before.editions.get(id, edition) != edition:
            write(assignment.private_file(id, before.editions[id]), path.read_bytes())
        write_keeping_old(path, _as_utf8(assignment.entry(id).text))


def _as_utf8(text: str) -> bytes:
    """The file may have declared another encoding in its first two lines."""
    return re.sub(r"\A((?:.*\n)??#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", text).encode()


def _summary(assignment: Assignment) -> list[str]:
    points = assignment.points
    written = sum(points[id] for id in assignment.written)
    size = f"{counted(len(points), 'question')}, {counted(assignment.max_score, 'point')}"
    lines = [
        f"Released {assignment.name}: {size}, {written:g} of them marked by you. "
        f"It is {'sealed' if assignment.is_sealed else 'open'}.",
        f"The solution earns all {assignment.max_score - written:g} automatic points, and the blank notebook none.",
    ]
    if not assignment.is_sealed:
        return [*lines, "Open homework checks itself and holds its key, so it cannot count for a grade."]
    public = [id for id in points if id not in assignment.editions or is_published(assignment.entry(id))]
    copied = [id for id in public if can_be_copied(assignment.questions[id])]
    which = f": {listed(copied)}" if copied else ""
    lines.append(
        f"{counted(sum(points[id] for id in copied), 'point')} can be copied from the published solutions, "
        f"as public code or fixed choices{which}."
    )
    if essays := [id for id in assignment.written if id in public]:
        lines.append(f"The model answer to {listed(essays)} is published too. Grading flags copies of it.")
    return lines


def _changes(assignment: Assignment, before: Assignment | None) -> list[str]:
    if before is None:
        return []
    lines = []
    if added := [id for id in assignment.points if id not in before.points]:
        lines.append(f"Added: {listed(added)}. Students need the new notebook.")
    if dropped := [id for id in before.points if id not in assignment.points]:
        lines.append(f"Dropped: {listed(dropped)}.")
    if not (added or dropped):
        lines.append("The questions are those of the last release. To choose others, use --questions.")
    if redrawn := [id for id, edition in assignment.editions.items() if before.editions.get(id, edition) != edition]:
        lines.append(
            f"The numbers of {listed(redrawn)} have changed. A notebook of an earlier release is still graded on its "
            "own numbers, by the file of that release."
        )
    if _is_graded(before):
        lines.append(f"Your marks are kept as typed. To bring the rest up to date: {command('grade', before.folder)}")
    return lines
