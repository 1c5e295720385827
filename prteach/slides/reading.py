"""Turns a notebook's cells into slides, by their slide types, headings and tags."""

import re
from collections.abc import Callable
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup, Tag
from markupsafe import Markup, escape
from nbformat import NotebookNode

from prteach.frames.records import Frames
from prteach.slides import code
from prteach.slides.deck import Deck, Lecture, Section, Slide, address_of
from prteach.slides.prose import Prose, inside
from prteach.slides.questions import Asked, mark_answer, mark_options

_READ_AT_HOME = ("Flashcards", "Sources")


def _tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def _slide_type(cell: NotebookNode) -> str:
    """A new cell has none. It opens a slide if it starts with a heading, and else joins what is before it."""
    chosen = cell.metadata.get("slideshow", {}).get("slide_type")
    if cell.cell_type == "raw" or "flashcards" in _tags(cell) or not cell.source.strip():
        return "skip"
    if chosen in ("slide", "fragment", "notes", "skip", "-"):
        return str(chosen)
    has_heading = cell.cell_type == "markdown" and re.match(r"#{1,3} ", cell.source)
    return "slide" if chosen == "subslide" or has_heading else "-"


def cells_of(notebook: Path) -> list[NotebookNode]:
    """All cells but the one for Colab, so that the code cells count as their frames do."""
    try:
        cells = nbformat.read(notebook, as_version=4).cells
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{notebook} cannot be read as a notebook.") from None
    return [cell for cell in cells if "colab" not in _tags(cell)]


def lecture_number(cell: NotebookNode) -> int | None:
    """The number of the lecture that this cell starts."""
    heading = re.match(r"## Lecture (\d+)", cell.source) if cell.cell_type == "markdown" else None
    return int(heading[1]) if heading else None


def _addresses(cells: list[NotebookNode]) -> set[str]:
    opening = [cell for cell in cells if cell.cell_type == "markdown" and _slide_type(cell) == "slide"]
    return {address_of(found) for cell in opening for found in re.findall(r"^#{1,3} (.+)", cell.source, re.MULTILINE)}


def _take_heading(soup: BeautifulSoup, *names: str) -> Tag | None:
    """Remove the first heading, if it is of one of these levels."""
    first = soup.select_one("h1, h2, h3")
    return first.extract() if first and first.name in names else None


class _Reader:
    """Holds what is known so far: the section, and the last question."""

    def __init__(self, notebook: Path, cells: list[NotebookNode]) -> None:
        self.prose = Prose(notebook, _addresses(cells))
        self.deck = Deck(notebook.stem, escape(notebook.stem), lectures=[Lecture()])
        self.section = Section(Markup(), "", optional=False)
        self.unplaced: list[str] = []  # addresses that wait for the next slide
        self.asked: Asked | None = None

    @property
    def slide(self) -> Slide:
        if not self.deck.slides:
            self.open_slide(self.deck.title)
        return self.deck.slides[-1]

    def open_slide(self, title: Markup, kind: str = "") -> None:
        taken = {address for slide in self.deck.slides for address in slide.addresses}
        addresses = [address for address in dict.fromkeys(self.unplaced) if address and address not in taken]
        heading, optional = self.section.heading, self.section.optional
        self.deck.slides.append(Slide(title or heading, heading, kind, optional, addresses=addresses))
        self.unplaced = []

    def add(self, content: Markup, slide_type: str) -> None:
        if not content:
            return
        if slide_type == "notes":
            self.slide.notes.append(content)
        elif slide_type == "fragment" or not self.slide.steps:
            self.slide.steps.append(content)
        else:
            self.slide.steps[-1] += content

    def open_lecture(self, number: int, heading: Markup) -> None:
        """The chapter's opening belongs to its first lecture."""
        lecture, before = Lecture(number, heading), self.deck.lectures[-1]
        if before.number is None:
            lecture.sections = self.deck.lectures.pop().sections
        first = self.deck.slides[0].addresses if before.number is None and self.deck.slides else self.unplaced
        first.insert(0, lecture.address)
        self.deck.lectures.append(lecture)

    def open_section(self, heading: Tag, cell: NotebookNode) -> None:
        self.section = Section(inside(heading), address_of(heading.get_text()), "optional" in _tags(cell))
        self.unplaced.append(self.section.address)
        if heading.name == "h1":
            self.deck.title = self.section.heading
        elif (number := lecture_number(cell)) is not None:
            self.open_lecture(number, self.section.heading)
        elif "recap" not in _tags(cell):
            self.deck.lectures[-1].sections.append(self.section)

    def markdown(self, cell: NotebookNode, slide_type: str) -> None:
        soup, tags = self.prose.render(cell), _tags(cell)
        if slide_type != "fragment" and (heading := _take_heading(soup, "h1", "h2")):
            self.open_section(heading, cell)
        if slide_type == "slide":
            title = _take_heading(soup, "h3")
            self.unplaced += [address_of(title.get_text())] if title else []
            kind = next((tag for tag in ("lecture", "recap", "question") if tag in tags), "")
            own_title = escape(cell.metadata.get("slideshow", {}).get("title", ""))
            self.open_slide(own_title or (inside(title) if title else Markup()), kind)
        if "optional" in tags and (mark := soup.find("em", string="Optional section.")) and mark.parent:
            mark.parent["class"] = "remark"  # the slide's head says that it is optional
            mark.decompose()
        if "question" in tags:
            options = mark_options(soup)
            self.asked = Asked(len(self.deck.slides), self.slide.title, options) if options else None
        if "reveal" in tags:
            mark_answer(soup)
            if self.asked and self.asked.slide != len(self.deck.slides):
                self.slide.steps[:1] = [Markup().join([*self.slide.steps[:1], self.asked.recalled()])]
            self.asked = None
        self.add(inside(soup), slide_type)

    def code(self, cell: NotebookNode, slide_type: str, figure: Markup, is_live: bool) -> None:
        if slide_type == "slide":
            self.open_slide(Markup())
        source = code.without_drawing(cell.source) if figure else cell.source
        before = code.highlighted(source) + code.outputs(cell, has_figure=bool(figure))
        if is_live and not before and slide_type == "fragment" and len(self.slide.steps) == 1:
            slide_type = "-"  # the slide's opening says what to do with the figure
        self.add(before, slide_type)
        self.add(figure, "fragment" if before and slide_type != "notes" else slide_type)


def read_deck(notebook: Path, figures: list[Frames], show: Callable[[Frames], Markup]) -> Deck:
    """A notebook's deck. `show` writes one of the `figures` that were drawn ahead."""
    cells = cells_of(notebook)
    reader, by_cell = _Reader(notebook, cells), {figure.cell: figure for figure in figures}
    number, is_for_home = -1, False
    for cell in cells:
        number += cell.cell_type == "code"
        if cell.cell_type == "markdown" and (heading := re.match(r"##? (.+)", cell.source)):
            is_for_home = heading[1].strip() in _READ_AT_HOME
        if is_for_home or (slide_type := _slide_type(cell)) == "skip":
            continue
        if cell.cell_type == "markdown":
            reader.markdown(cell, slide_type)
        elif frames := by_cell.get(number):
            reader.code(cell, slide_type, show(frames), is_live=bool(frames.controls or frames.typing))
        else:
            reader.code(cell, slide_type, Markup(), is_live=False)
    if not reader.deck.slides:
        raise ValueError(f"{notebook.name} has no cell to show.")
    return reader.deck
