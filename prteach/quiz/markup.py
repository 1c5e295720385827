"""A question's Markdown as the HTML that an LMS shows, and the XML around it."""

import html
import re
from collections.abc import Callable
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from prteach.items import Blank, Item
from prteach.markup import markdown_reader, picture

_CELL = "padding: 0.3em 0.7em; border: 1px solid #bbb;"
_NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class Writer:
    """`formula` writes LaTeX as this LMS wants it. A picture's address is its file name after `folder`."""

    def __init__(self, formula: Callable[[str, bool], str], folder: str) -> None:
        self._reader, self._folder = markdown_reader(formula), folder
        self.pictures: dict[str, bytes] = {}
        self.html = lru_cache(maxsize=1024)(self._html)

    def _html(self, markdown: str) -> str:
        tokens = self._reader.parse(markdown)
        for token in tokens:
            if token.type in ("th_open", "td_open"):  # an LMS has no style for a bare table
                token.attrs["style"] = f"{_CELL} {token.attrs.get('style', '')}".strip()
            for image in (child for child in token.children or () if child.type == "image"):
                name, content = picture(str(image.attrs["src"]))
                self.pictures[name], image.attrs["src"] = content, self._folder + name
        return str(self._reader.renderer.render(tokens, self._reader.options, {}))

    def line(self, markdown: str) -> str:
        """The same for one sentence, without the paragraph around it."""
        return self.html(markdown).strip().removeprefix("<p>").removesuffix("</p>")

    def pictures_in(self, text: str) -> list[str]:
        """The names of those that some HTML shows."""
        return [name for name in self.pictures if self._folder + name in text]


def blanks_table(item: Item, field: Callable[[Blank], str], name: Callable[[str], str] = html.escape) -> str:
    """A table with a field for each blank."""
    columns, rows = item.grid()
    lines = (
        ["".join(f'<th scope="col" style="{_CELL}">{name(column)}</th>' for column in ["", *columns])]
        if columns
        else []
    )
    for row, blanks in rows.items():
        fields = "".join(f'<td style="{_CELL}">{field(blank)}</td>' for blank in blanks)
        lines.append(f'<th scope="row" style="{_CELL}">{name(row)}</th>{fields}')
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Add nested elements, such as "name/text". The innermost gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text, parent.attrib = text, attributes
    return parent


def as_xml(root: Element) -> bytes:
    """A file. One control character in it would stop the whole import."""
    indent(root, " ")
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_IN_XML.sub(" ", tostring(root, "unicode")) + "\n"
    ).encode()
