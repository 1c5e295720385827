"""LaTeX as Typst's maths, by way of MathML. Every character is written as data, so no formula can run code."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from prteach.markup import mathml

_ACCENTS = {"^": "hat", "¯": "macron", "~": "tilde", "˙": "dot", "¨": "diaer", "→": "arrow", "―": "overline"}
_ACCENTS |= {"⏟": "underbrace", "⏞": "overbrace"}
_STYLES = {"normal": "upright", "bold": "bold", "bold-italic": "bold", "double-struck": "bb", "script": "cal"}
_SCRIPTS = {"msub": "b", "msup": "t", "msubsup": "bt", "munder": "b", "mover": "t", "munderover": "bt"}
_WITH_LIMITS = ("max", "min", "lim", "sup", "inf")
_UNBROKEN = 30  # a formula with fewer characters stays on one line
_GROUPS = ("mrow", "mstyle", "mpadded")
_OPENING, _CLOSING = "([{⟨", ")]}⟩"


def string(text: str) -> str:
    """A Typst string."""
    escaped = re.sub(r'["\\\x00-\x1f\x7f]', lambda found: f"\\u{{{ord(found[0]):x}}}", text)
    return f'"{escaped}"'


@lru_cache(maxsize=4096)
def formula(latex: str, is_display: bool) -> str:
    """Typst's markup for a formula. A ValueError says what in it cannot be set."""
    body = _row(mathml(latex, is_display))
    if is_display:
        return f"$ {body} $"
    return f"#box(${body}$);" if len(latex) < _UNBROKEN else f"${body}$"


def _text(node: Element) -> str:
    return html.unescape(node.text or "")


def _row(node: Element) -> str:
    """A matrix's brackets stand beside it in the row, and must grow with it."""
    parts, children = list(map(_written, node)), list(node)
    for k in reversed(range(1, len(children) - 1)):
        if [child.tag for child in children[k - 1 : k + 2]] == ["mo", "mtable", "mo"]:
            parts[k - 1 : k + 2] = [f"lr({' '.join(parts[k - 1 : k + 2])})", "", ""]
    row = " ".join(filter(None, parts)) or '""'
    return f"lr({row})" if children and children[0].get("fence") == "true" else row


def _written(node: Element) -> str:
    if node.tag in ("mi", "mo", "mn"):
        style = _STYLES.get(node.get("mathvariant", ""))
        return f"{style}({_symbol(node)})" if style else _symbol(node)
    if node.tag == "mtext":
        words = f"upright({string(_text(node))})"
        return {"bold": f"bold({words})", "italic": f"italic({string(_text(node))})"}.get(
            node.get("mathvariant", ""), words
        )
    if node.tag == "mspace":
        width = re.fullmatch(r"-?[\d.]+em", node.get("width", ""))
        return f"#h({width[0]})" if width else ""
    if node.tag == "mtable":
        align = "align: #left, " if node.find("mtr/mtd[@columnalign='left']") is not None else ""
        return f"mat(delim: #none, {align}{' ; '.join(' , '.join(map(_row, row)) for row in node)})"
    parts = [part or '""' for part in map(_written, node)] if node.tag not in _GROUPS else []
    if node.tag in ("mover", "munder") and len(node) == 2 and _text(node[1]) in _ACCENTS:
        accent = _ACCENTS[_text(node[1])]
        return f"{'underline' if node.tag == 'munder' and accent == 'overline' else accent}({parts[0]})"
    if len(parts) == len(_SCRIPTS.get(node.tag, "")) + 1 > 1:
        scripts = [f"{place}: {part}" for place, part in zip(_SCRIPTS[node.tag], parts[1:], strict=True)]
        is_braced = any(_text(part) in ("⏟", "⏞") for part in node[0])
        base = f"limits({parts[0]})" if is_braced or node.tag.startswith(("munder", "mover")) else parts[0]
        return f"attach({base}, {', '.join(scripts)})"
    if node.tag == "mfrac" and len(parts) == 2:
        is_stack = node.get("linethickness") == "0"
        return f"vec(delim: #none, {parts[0]}, {parts[1]})" if is_stack else f"frac({parts[0]}, {parts[1]})"
    if node.tag == "mroot" and len(parts) == 2:
        return f"root({parts[1]}, {parts[0]})"
    if node.tag not in (*_GROUPS, "msqrt") or node.get("width") == "0":  # the last is a stroke through a symbol
        raise ValueError(f"a formula has a part that cannot be set on paper ({node.tag} in MathML)")
    return f"sqrt({_row(node)})" if node.tag == "msqrt" else _row(node)


def _symbol(node: Element) -> str:
    text = _text(node)
    if text.startswith("\\") and len(text) > 1 or node.tag == "mi" and node.text == "&":
        raise ValueError(f"a formula has {text}, which is not known here")
    if re.fullmatch(r"[A-Za-z]|[0-9]+(\.[0-9]+)?", text):
        return text
    if len(text) != 1:
        is_name = node.tag != "mn" and text.replace(" ", "").isalpha()
        return f"op({string(text)}, limits: #{str(text in _WITH_LIMITS).lower()})" if is_name else string(text)
    sign = f"\\u{{{ord('∗' if text == '*' else text):x}}}"
    if size := re.fullmatch(r"[\d.]+em", node.get("minsize", "")):
        role = "opening" if text in _OPENING else "closing" if text in _CLOSING else "normal"
        return f'class("{role}", stretch({sign}, size: #{size[0]}))'
    return f'class("normal", {sign})' if text in "|‖/" and node.get("fence") != "true" else sign
