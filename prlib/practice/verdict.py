"""Putting the marks for the entries of an answer into sentences."""

from collections.abc import Mapping, Sequence

from prlib.practice.declaration import Mistake, continued, either
from prlib.practice.feedback import Feedback
from prlib.practice.reading import Path
from prlib.practice.wording import listed

BLANK = "The answer is still blank."
_FOLLOWED = (
    "Your working is right, given your own earlier entries, so it earns its share. Mend those, and it will follow."
)


def verdict(
    entries: Sequence[Path],
    right: Sequence[Path],
    followed: Sequence[Path],
    diagnoses: Mapping[tuple[Path, ...], Sequence[Mistake]],
    notes: Mapping[Path, str],
    reread: bool,
) -> Feedback:
    """Feedback on an answer that is not all right. `notes` has a remark on each wrong entry without a diagnosis."""
    said = []
    for paths, tied in diagnoses.items():
        rows = dict.fromkeys(path[0] for path in paths if len(path) == 2)
        said.append(f"For {listed(rows)}, {continued(either(tied))}" if rows else either(tied))
    notes = {**notes, **dict.fromkeys(followed, _FOLLOWED)}
    for note in dict.fromkeys(notes.values()):
        names = _names([path for path in notes if notes[path] == note], entries)
        said.append(f"For {listed(names)}, {continued(note)}" if any(names) else note)

    named = tuple(dict.fromkeys(mistake.name for tied in diagnoses.values() for mistake in tied))
    if not (earned := len(right) + len(followed)):
        return Feedback("wrong", 0.0, "Not yet.", " ".join(said), named, reread)
    return Feedback("partial", earned / len(entries), _praise(right, entries), " ".join(said), named, reread)


def _names(paths: Sequence[Path], entries: Sequence[Path]) -> list[str]:
    """Name entries, and a row by its own name if all of it is meant."""
    broken = {path[:1] for path in entries if path not in paths}
    return list(dict.fromkeys("'s ".join(path if path[:1] in broken else path[:1]) for path in paths))


def _praise(right: Sequence[Path], entries: Sequence[Path]) -> str:
    broken = {path[0] for path in entries if path not in right}
    if whole := list(dict.fromkeys(path[0] for path in right if path[0] not in broken)):
        return f"Partly right: {listed(whole)} {'is' if len(whole) == 1 else 'are'} correct."
    if not right:
        return "Partly right."
    return f"Partly right: {len(right)} of {len(entries)} entries {'is' if len(right) == 1 else 'are'} correct."
