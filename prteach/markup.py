"""Markdown that holds other people's text safely, and pages made from it that need no script or network."""

import base64
import hashlib
import html
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from prlib.practice.wording import one_line, printable
from prteach.spreadsheet import number

# Jupyter finds maths before it reads any escape, so a dollar is safe only as an entity.
_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in "\\`*_[]<>&$|~#"}


# Common LaTeX that the converter misreads, and a spelling of it that it knows.
_RESPELT = {
    r"\\(begin|end)\{(?:aligned|split)\}": r"\\\1{align*}",
    r"\\begin\{([pbBvV]matrix)\}": r"{\\begin{\1}",
    r"\\end\{([pbBvV]matrix)\}": r"\\end{\1}}",
    r"\\not ?=": r"\\ne ",
    r"\\not ?\\in(?![a-z])": r"\\notin",
    r"\\operatorname\*": r"\\operatorname",
    r"\\operatorname\{arg(?:\\[, ]| )*(max|min)\}": r"\\arg\\\1",
    r"\\arg(?![a-z])": r"\\operatorname{arg}",
    r"\\arg(max|min)(?![a-z])": r"\\operatorname{arg}\\\1",
}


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


def mathml(latex: str, is_display: bool) -> Element:
    """A formula's tree, in which symbols are entities. A ValueError says that it cannot be read."""
    known = one_line(latex)
    for pattern, spelling in _RESPELT.items():
        known = re.sub(pattern, spelling, known)
    try:
        tree: Element = convert_to_element(known, display="block" if is_display else "inline")
    except Exception:  # the converter has no common class for LaTeX that it does not know
        raise ValueError(f"the formula {latex!r} cannot be read") from None
    return tree


@lru_cache(maxsize=4096)
def _as_mathml(latex: str, is_display: bool) -> str:
    try:
        written = tostring(mathml(latex, is_display), encoding="unicode")
    except ValueError:
        return f"<code>{html.escape(latex)}</code>"
    # The converter's own `convert` unescapes all text for the sake of the symbols, a \text{<b>} too.
    return re.sub(r"&amp;(#x[0-9A-Fa-f]+;)", r"&\1", written)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """An SVG picture runs no script where an <img> shows it."""
        return url.startswith("data:image/svg+xml;base64,") or super().validateLink(url)


def markdown_reader(formula: Callable[[str, bool], str] = _as_mathml) -> MarkdownIt:
    """Our one dialect: tables and formulas, and no HTML. `formula` writes LaTeX, on a line of its own or not."""

    def written(latex: str, options: dict[str, Any]) -> str:
        return formula(latex, options["display_mode"])

    reader = _Markdown("commonmark", {"html": False}).enable("table")
    return reader.use(dollarmath_plugin, renderer=written, double_inline=True, allow_labels=False)


_MARKDOWN = markdown_reader()


@lru_cache(maxsize=256)
def to_html(markdown: str) -> Markup:
    """Render Markdown, with its formulas as MathML."""
    return Markup(_MARKDOWN.render(markdown))


def picture(address: str) -> tuple[str, bytes]:
    """The file name and the content of a picture that a question carries in its own text."""
    if not (found := re.fullmatch(r"data:image/(png|jpeg|gif|svg)(?:\+xml)?;base64,(.*)", address, re.DOTALL)):
        raise ValueError(f"the picture {address[:60]!r} is not inside the question. Give it as a data: address")
    content = base64.b64decode(unquote(found[2]))
    return f"{hashlib.sha256(content).hexdigest()[:12]}.{found[1]}", content


_TEMPLATES = Environment(loader=PackageLoader("prteach"), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters |= {"points": number, "markdown": to_html}


def page(template: str, **values: Any) -> bytes:
    """A whole HTML page."""
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace")
