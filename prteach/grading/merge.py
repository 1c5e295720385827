"""`prlib merge`: add a colleague's copy of the marking sheet to the assignment's own."""

from pathlib import Path

from prlib.practice.wording import counted, printable
from prteach.grading.gradebook import Gradebook
from prteach.grading.marking import MarkingSheet
from prteach.grading.records import Record
from prteach.grading.standings import standing
from prteach.spreadsheet import number, parse_points


def merge(folder: Path, copies: list[Path]) -> None:
    """An empty cell takes the colleague's entry. Where two marks differ, the cell shows both, and must be settled."""
    book = Gradebook.open(folder)
    sheets = [MarkingSheet(book.assignment, book.sheet.records, path) for path in copies]
    taken, lines = 0, []
    for theirs in sheets:
        if theirs.path.resolve() == book.sheet.path.resolve():
            raise ValueError(f"{theirs.path} is the assignment's own sheet. Name your colleague's copy of it.")
        if theirs.unmatched:
            row = theirs.unmatched[0].row
            raise ValueError(
                f"Row {row} of {theirs.path} matches no student of {book.assignment.name}. Nothing was merged."
            )
        book.sheet.columns += [name for name in theirs.columns if name not in book.sheet.columns]
        for record in book.sheet.records:
            before = dict(book.sheet.marks[record.student].cells)
            lines += [f"Clash: {record.student}: {clash}" for clash in _merge_row(book, theirs, record)]
            taken += sum(text != before.get(name, "") for name, text in book.sheet.marks[record.student].cells.items())
    book.save_sheet()
    book.write_pages()
    print(printable("\n".join([f"Filled in {counted(taken, 'cell')} of {book.sheet.path}.", *lines])))
    if lines:
        print("Each such cell shows both marks. Type the one that counts: until then, nothing can be exported.")


def _merge_row(book: Gradebook, theirs: MarkingSheet, record: Record) -> list[str]:
    own, other = book.sheet.marks[record.student].cells, dict(theirs.marks[record.student].cells)
    both = [standing(record, sheet, book.roster, book.settings) for sheet in (book.sheet, theirs)]
    for id in book.assignment.written:  # one marker may have typed points, and the other the criteria met
        points = [number(one.points[id]) for one in both]
        if (own.get(id) or other.get(id)) and all(id in one.typed for one in both) and points[0] != points[1]:
            own[id], other[id] = points
        if both[0].met[id] is not None and both[0].met[id] == both[1].met[id]:
            other.pop(f"{id}_met")

    clashes = []
    for name, text in other.items():
        mine = own.get(name, "")
        if name in book.sheet.ours or not text or _is_same(mine, text) or text in mine.split(" | "):
            continue
        is_mark = name in ("accept", "override", "days_late", *book.assignment.points) or name.endswith("_met")
        if not mine:
            own[name] = text
        elif is_mark:
            own[name] = f"{mine} | {text}"
            clashes.append(f"{name} is {mine} in {book.sheet.path.name}, and {text} in {theirs.path.name}")
        elif text not in mine:
            own[name] = text if mine in text else f"{mine} / {text}"
    return clashes


def _is_same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold() or parse_points(one) == parse_points(other) is not None
