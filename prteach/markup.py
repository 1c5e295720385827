"""Markdown that holds other people's text safely, and pages made from it that need no script or network."""

import html
import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import tostring

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from prlib.practice.wording import one_line, printable
from prteach.spreadsheet import number

# Jupyter finds maths before it reads any escape, so a dollar is safe only as an entity.
_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in "\\`*_[]<>&$|~#"}


def plain(text: str) -> str:
    """One line of text in which no markup has any effect."""
    return one_line(printable(text)).translate(_ENTITIES)


def with_code(message: str) -> str:
    """The same, but what stands between backticks is set as code."""
    parts = re.split(r"(`[^`]+`)", one_line(printable(message)))
    return "".join(part if k % 2 else part.translate(_ENTITIES) for k, part in enumerate(parts))


def block(text: str, language: str = "text") -> str:
    """Text of any length, exactly as it was typed."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{printable(text.expandtabs(4))}\n{fence}"


@lru_cache(maxsize=4096)
def _mathml(source: str, display: bool) -> str:
    try:
        tree = convert_to_element(one_line(source), display="block" if display else "inline")
    except Exception:  # the converter has no common class for LaTeX that it does not know
        return f"<code>{html.escape(source)}</code>"
    # Its symbols are entities in the text. Its own `convert` unescapes all text for their sake, a \text{<b>} too.
    return re.sub(r"&amp;(#x[0-9A-Fa-f]+;)", r"&\1", tostring(tree, encoding="unicode"))


def _maths(source: str, options: dict[str, Any]) -> str:
    return _mathml(source, options["display_mode"])


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=_maths, double_inline=True, allow_labels=False)


@lru_cache(maxsize=256)
def to_html(markdown: str) -> Markup:
    """Render Markdown, with its formulas as MathML."""
    return Markup(_MARKDOWN.render(markdown))


_TEMPLATES = Environment(loader=PackageLoader("prteach"), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters |= {"points": number, "markdown": to_html}


def page(template: str, **values: Any) -> bytes:
    """A whole HTML page."""
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace")
