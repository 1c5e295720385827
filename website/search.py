"""The index behind the search page. Sphinx's own finds pages, and a chapter is too long for that: this has sections."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

_UNSEARCHED = ".headerlink, .cell, .launch, .practice-links, button, script, style, [hidden], .toctree-wrapper"
_ABBREVIATION = re.compile(r"(?<=\()[a-z-]*[A-Z]{2,}(?=\))|[A-Z]{2,}(?= for short)")
_ENTRIES: dict[str, list[dict[str, Any]]] = {}
_DEFINITIONS: list[tuple[str, str, str]] = []


def _text(*tags: Tag) -> str:
    return " ".join(" ".join(tag.get_text() for tag in tags).split())


def entries(page: str, body: str) -> list[dict[str, str]]:
    """One for the page's opening, and one for each section, with the titles and bold terms inside it as `stressed`."""
    soup = BeautifulSoup(body, "html.parser")
    for tag in soup.select(_UNSEARCHED):
        tag.extract()
    for formula in soup.select(".math"):
        tex = formula.get_text().strip()[2:-2]
        formula.replace_with("(formula)" if re.search(r"[\\_^]", tex) else tex)
    title = soup.select_one("h1")
    found = []
    for heading in reversed(soup.select("section > h1, section > h2")):  # inner ones first, and taken out
        section = heading.parent
        assert section and title
        heading.extract()
        found.append(
            {
                "address": f"{page}.html" + ("" if heading is title else f"#{section['id']}"),
                "page": _text(title),
                "heading": _text(heading),
                "stressed": _text(*section.select("h3, strong, .sig-name")),
                "text": _text(section.extract()),
            }
        )
    return found[::-1]


def definitions(glossary: str) -> Iterator[tuple[str, str, str]]:
    """The address of the section that defines a term, the term, and its meaning, which names its synonyms."""
    for row in BeautifulSoup(glossary, "html.parser").select("tbody tr"):
        term, meaning, place = row.select("td")
        for link in place.select("a"):
            yield str(link["href"]).removeprefix("../"), _text(term), _text(meaning)


def gather(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    if doctree and "no-search" not in app.env.metadata[page]:
        _ENTRIES[page] = entries(page, context["body"])
    if page == "docs/glossary":
        _DEFINITIONS.extend(definitions(context["body"]))


def write(app: Sphinx, error: Exception | None) -> None:
    index: list[dict[str, Any]] = [
        entry | {"terms": [], "meanings": ""} for page in sorted(_ENTRIES) for entry in _ENTRIES[page]
    ]
    by_address = {entry["address"]: entry for entry in index}
    for address, term, meaning in _DEFINITIONS:
        by_address[address]["terms"] += [term, *_ABBREVIATION.findall(meaning)]
        by_address[address]["meanings"] += f"{term}: {meaning} "
    Path(app.outdir, "sections.json").write_text(json.dumps(index, ensure_ascii=False), encoding="utf-8")
    for unused in ("searchindex.js", "_static/searchtools.js", "_static/language_data.js"):
        Path(app.outdir, unused).write_text("", encoding="utf-8")  # the theme asks for them on every page


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", gather)
    app.connect("build-finished", write)
