"""`prlib try`: check questions as `release` would, and write a page that shows them."""

from pathlib import Path

from prlib.practice.wording import counted, one_line, paragraphs, printable
from prteach.authoring.checks import VARIANTS, check
from prteach.drawing import draw, probes
from prteach.files import write
from prteach.markup import page, plain, with_code
from prteach.sources import Entry, collect, refuse, with_points

SHOWN = 3
_OURS = b'<meta name="generator" content="prlib try">'


def try_questions(words: list[str], questions: list[str], points: list[str], preview: Path) -> None:
    """Report every fault of every question. If there is any, no preview is written."""
    if preview.exists() and _OURS not in preview.read_bytes():
        raise ValueError(f"{preview} exists, and is not a preview. Name another file with --out.")
    entries, faults = collect(words, questions)
    worth = with_points({id: entry.declaration.points for id, entry in entries.items()}, [] if faults else points)
    for id, entry in entries.items():
        findings = check(entry)
        faults += findings.faults
        print(f"{id}: {counted(len(findings.faults), 'fault') if findings.faults else 'no fault'}.")
        for remark in findings.remarks:
            print(printable(f"  Remark: {remark}"))
    refuse(faults)
    write(preview, page("preview.html", questions=[_shown(entry, worth[id]) for id, entry in entries.items()]))
    print(f"Each question with drawn numbers was tried on {VARIANTS} variants. See {preview}.")


def _shown(entry: Entry, points: float) -> str:
    declared = entry.declaration
    parts = [f"## {plain(declared.title)}", f"`{entry.id}`, {counted(points, 'point')}"]
    for number, draws in enumerate(probes(declared, SHOWN if declared.draw else 1), 1):
        variant = draw(declared, draws)
        parts += [f"### Variant {number}", variant.text(), variant.form(), "**Solution.**", variant.solution()]
    hints = [f"{number}. {one_line(hint)}" for number, hint in enumerate(declared.hints, 1)]
    mistakes = [f"- `{mistake.name}`: {with_code(mistake.sentence)}" for mistake in declared.mistakes]
    for heading, lines in {"Hints": hints, "What a mistake is told": mistakes}.items():
        parts += [f"### {heading}", "\n".join(lines)] if lines else []
    return paragraphs(*parts)
