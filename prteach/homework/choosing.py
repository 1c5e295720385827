"""Which questions a release holds, and what each is worth. Releasing again keeps what was chosen before."""

from dataclasses import dataclass
from pathlib import Path

from prlib.practice.mixed import NAME as MIXED
from prteach.homework.assignment import Assignment
from prteach.sources import (
    Entry,
    Source,
    find_source,
    load_all,
    offered,
    private,
    refuse,
    require_offered,
    squeezed,
    with_points,
)


@dataclass(frozen=True)
class Selection:
    """`origins` are the lecturer's own files of the private questions, and `left_out` the ids that were passed over."""

    sheet: str
    entries: dict[str, Entry]
    points: dict[str, float]
    origins: dict[str, str]
    left_out: list[str]


def select(words: list[str], questions: list[str], points: list[str], before: Assignment | None) -> Selection:
    """`words` name the sources. Without `questions`, a new source brings all that it has."""
    if not words and not before:
        raise ValueError("Name what to release: a sheet such as metrics, a question file, or a folder of them.")
    sources = list(map(find_source, words))
    by_id = offered(sources)
    earlier = list(before.points) if before else []
    require_offered(questions, list(dict.fromkeys([*by_id, *earlier])), sources)
    ids = list(dict.fromkeys(questions or _unless_named(sources, before)))

    entries, faults = load_all(ids, lambda id: by_id[id].entry(id) if id in by_id or not before else _again(before, id))
    refuse(faults)
    _require_distinct_columns(entries)

    worth = {id: _points_so_far(entry, before) for id, entry in entries.items()}
    origins = {id: origin for id, origin in before.origins.items() if id in ids and id not in by_id} if before else {}
    origins |= {id: str(by_id[id].files[id].resolve()) for id in ids if id in by_id and id in by_id[id].files}
    passed_over = [*(before.left_out if before else []), *earlier, *(id for source in sources for id in source.ids)]
    left_out = [id for id in dict.fromkeys(passed_over) if id not in ids]
    return Selection(_sheet(sources, ids, before), entries, with_points(worth, points), origins, left_out)


def _again(before: Assignment, id: str) -> Entry:
    """A question that no source names. A private one comes from its own file, unless the folder's copy is newer."""
    origin = Path(before.origins.get(id, ""))
    if origin.is_file() and origin.stat().st_mtime >= before.private_file(id).stat().st_mtime:
        return private(origin)
    return before.entry(id)


def _unless_named(sources: list[Source], before: Assignment | None) -> list[str]:
    """The earlier questions stay, unless none of the sources has had a part in this assignment."""
    seen = {*before.points, *before.left_out} if before else set()
    new = [source for source in sources if seen.isdisjoint(source.known)]
    if before is None or sources and len(new) == len(sources) and any(source.sheet for source in new):
        return [id for source in sources for id in source.ids]
    ids = list(before.points)
    for source in sources:
        is_one_file = len(source.ids) == 1 and not source.sheet
        ids += source.ids if source in new or is_one_file else [id for id in source.files if id not in seen]
    return ids


def _points_so_far(entry: Entry, before: Assignment | None) -> float:
    """Points that were chosen stay. Those that only came from a private question's file follow the file."""
    if before is None or entry.id not in before.points:
        return entry.declaration.points
    earlier = before.points[entry.id]
    is_from_file = entry.id in before.editions and earlier == before.entry(entry.id).declaration.points
    return entry.declaration.points if is_from_file else earlier


def _sheet(sources: list[Source], ids: list[str], before: Assignment | None) -> str:
    if before and not set(ids).isdisjoint(before.points):
        return before.sheet
    sheets = {source.sheet for source in sources if source.sheet and not set(ids).isdisjoint(source.known)}
    return sheets.pop() if len(sheets) == 1 else MIXED


def _require_distinct_columns(entries: dict[str, Entry]) -> None:
    owners: dict[str, Path | str] = {}
    for id, entry in entries.items():
        endings = ("", "answer", "guide", "met") if entry.declaration.kind == "text" else ("",)
        for column in (squeezed(id) + ending for ending in endings):
            if (other := owners.setdefault(column, id)) != id:
                raise ValueError(f"The ids {other} and {id} would share a column of the marking sheet. Rename one.")
