"""Where the course teaches something, and links to there."""

import json
import re
from functools import cache
from urllib.parse import quote

from prlib.course import ROOT

OWN_JUPYTER = "http://localhost:8888/lab/tree/"  # where `prlib lab` serves a student's copy


@cache
def _headings() -> dict[str, int]:
    chapters: dict[str, int] = {}
    for path in sorted(ROOT.glob("notebooks/[0-9][0-9]_*.ipynb")):
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["cell_type"] == "markdown":
                for heading in re.findall(r"^#+ (.+)", "".join(cell["source"]), re.MULTILINE):
                    chapters.setdefault(heading.strip(), int(path.name[:2]))
    return chapters


def chapter_with(section: str) -> int:
    """The first chapter that has this heading, or 0."""
    return _headings().get(section, 0)


@cache
def chapter_file(number: int) -> str:
    """A chapter's place in the course's folder, without its ending."""
    return f"notebooks/{next(ROOT.glob(f'notebooks/{number:02}_*.ipynb')).stem}"


def link(file: str, heading: str, site: str, base: str = "") -> str:
    """The address of a notebook's heading: on the course's `site` if there is one, and else in a student's copy.

    >>> link("notebooks/01_metrics", "How sure are we?", "")
    'notebooks/01_metrics.ipynb#How-sure-are-we%3F'
    >>> link("notebooks/01_metrics", "How sure are we?", "https://example.edu/course/")
    'https://example.edu/course/notebooks/01_metrics.html#how-sure-are-we'
    """
    if site:
        anchor = re.sub(r"^[-\d]+|-$", "", re.sub(r"[^a-z0-9]+", "-", heading.lower()))
        return f"{quote(site.rstrip('/'), safe='/:%~')}/{file}.html#{anchor}"
    return f"{base}{file}.ipynb#{quote(heading.replace(' ', '-'), safe=',:')}"
