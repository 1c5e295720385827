"""Markdown as Typst's markup. All text goes in as strings, so a lecturer's text stays text."""

from functools import lru_cache

from markdown_it.tree import SyntaxTreeNode

from prteach.exam.maths import formula, string
from prteach.markup import markdown_reader, picture

_READER = markdown_reader()
_WRAPPED = {"strong": "strong", "em": "emph", "blockquote": "quote(block: true)"}


def text(plain: str) -> str:
    """Content that shows exactly this."""
    return f"[#{string(plain)}]"


class Typesetter:
    """It collects the `pictures` that its content refers to, by file name."""

    def __init__(self) -> None:
        self.pictures: dict[str, bytes] = {}
        self.content = lru_cache(maxsize=1024)(self._content)

    def _content(self, markdown: str) -> str:
        return f"[{self._inside(SyntaxTreeNode(_READER.parse(markdown))).strip()}]"

    def _inside(self, node: SyntaxTreeNode) -> str:
        return "".join(map(self._written, node.children))

    def _written(self, node: SyntaxTreeNode) -> str:
        """Each call ends in a semicolon, or what follows it could be read as its arguments."""
        match node.type:
            case "text":
                return f"#{string(node.content)};" if node.content else ""
            case "softbreak":
                return " "
            case "hardbreak":
                return "#linebreak();"
            case "paragraph":
                return self._inside(node) + ("\n" if node.hidden else "\n\n")
            case "heading":
                return f"#heading(level: {node.tag[1]})[{self._inside(node)}]\n\n"
            case "strong" | "em" | "blockquote":
                return f"#{_WRAPPED[node.type]}[{self._inside(node)}];"
            case "code_inline":
                return f"#raw({string(node.content)});"
            case "fence" | "code_block":
                return f"#raw(block: true, {string(node.content.rstrip())})\n\n"
            case "math_inline" | "math_inline_double" | "math_block":
                return formula(node.content, node.type != "math_inline") + "\n\n" * (node.type == "math_block")
            case "bullet_list" | "ordered_list":
                opening = "list(" if node.type == "bullet_list" else f"enum(start: {int(node.attrs.get('start', 1))}, "
                return f"#{opening}{', '.join(f'[{self._inside(item).strip()}]' for item in node.children)})\n\n"
            case "table":
                return self._table(node)
            case "image":
                name, content = picture(str(node.attrs["src"]))
                self.pictures[name] = content
                return f"#picture({string(name)}, {string(node.content)});"
            case "hr":
                return "#line(length: 100%)\n\n"
        return self._inside(node)

    def _table(self, node: SyntaxTreeNode) -> str:
        rows = [row for part in node.children for row in part.children]
        aligns = [str(cell.attrs.get("style", ":left")).rpartition(":")[2] for cell in rows[0].children]
        cells = [f"[{self._inside(cell)}]" for row in rows for cell in row.children]
        return f"#data(({', '.join(aligns)},), {', '.join(cells)})\n\n"
