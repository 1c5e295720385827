"""What matters in a submitted file: its code, and any text that may be meant as a written answer."""

import json
import re
from dataclasses import dataclass, field

from prlib.practice.encoding import MAX_CHARACTERS
from prteach.homework.assignment import Assignment

MAX_CELLS = 2_000
_OURS = re.compile(r'sheet\["\w+"\]\.(show\(\)|hint\(\)|solution\(\)|check\(\w+\))|sheet\.summary\(\)|')


@dataclass(frozen=True)
class Content:
    """`strays` has, for each written question, whatever the student typed under its heading."""

    cells: list[str]
    strays: dict[str, str] = field(default_factory=dict)


def is_ours(source: str) -> bool:
    """Whether a cell is empty, or only shows or checks a question."""
    return bool(_OURS.fullmatch(source.strip()))


def read_content(file: bytes, assignment: Assignment) -> Content:
    """Read a notebook, however much of its metadata is gone. A ValueError says why it is none."""
    if file.startswith(b"%PDF"):
        raise ValueError("it is a PDF, not a notebook")
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(file)["cells"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ValueError("it is not a complete notebook") from None
    if len(cells) > MAX_CELLS:
        raise ValueError(f"it has more than {MAX_CELLS:,} cells")
    cells = [(kind, source.encode(errors="replace").decode()) for kind, source in cells]

    sections: list[list[str]] = [[]]
    for kind, source in cells:
        if kind == "markdown" and re.match(r"## (\d+\. |Ready to hand in)", source):
            sections.append([])
            source = source.partition("\n")[2]
        sections[-1].append(source.strip())
    strays = {}
    for question in assignment.questions:
        if question.kind == "text":
            blank = re.compile(rf"{question.id}\s*=\s*r?[\s.\"']*")
            near = [source for section in sections[1:] if question.id in "".join(section) for source in section]
            typed = [source for source in near if not is_ours(source) and not blank.fullmatch(source)]
            strays[question.id] = "\n\n".join(typed)[:MAX_CHARACTERS]
    return Content([source for kind, source in cells if kind == "code"], strays)
