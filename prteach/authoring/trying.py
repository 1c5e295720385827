"""`prlib try`: check questions as `release` would, and write a page that shows them."""

from pathlib import Path

from prlib.practice.wording import counted, one_line, paragraphs, printable
from prteach.authoring.checks import VARIANTS, check
from prteach.drawing import draw, probes
from prteach.files import write
from prteach.markup import page, plain, with_code
from prteach.sources import Entry, find_source, offered, require_offered, with_points

SHOWN = 3
_OURS = b'<meta name="generator" content="prlib try">'


def try_questions(words: list[str], questions: list[str], points: list[str], preview: Path) -> None:
    """Report every fault of every question. If there is any, no preview is written."""
    if preview.exists() and _OURS not in preview.read_bytes():
        raise ValueError(f"{preview} exists, and is not a preview. Name another file with --out.")
    sources = list(map(find_source, words))
    by_id = offered(sources)
    require_offered(questions, list(by_id), sources)
    entries, faults = [], []
    for id in dict.fromkeys(questions or [id for source in sources for id in source.ids]):
        try:
            findings = check(by_id[id].entry(id))
        except ValueError as error:
            faults.append(str(error))
            continue
        entries.append(findings.entry)
        faults += findings.faults
        print(f"{id}: {counted(len(findings.faults), 'fault') if findings.faults else 'no fault'}.")
        for remark in findings.remarks:
            print(printable(f"  Remark: {remark}"))
    if faults:
        raise ValueError(
            printable("\n".join([f"{counted(len(faults), 'fault')}, so no preview was written.", *faults]))
        )

    worth = with_points({entry.id: entry.declaration.points for entry in entries}, points)
    write(preview, page("preview.html", questions=[_shown(entry, worth[entry.id]) for entry in entries]))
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
