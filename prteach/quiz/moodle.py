"""Moodle XML: a category of variants for each question."""

import base64
import html
import re
from decimal import Decimal
from pathlib import Path
from xml.etree.ElementTree import Comment, Element

from prlib.practice.wording import as_html, one_line
from prteach.files import digest
from prteach.items import Blank, Item, Span, written
from prteach.quiz.groups import Group
from prteach.quiz.markup import Writer, add, as_xml, blanks_table
from prteach.spreadsheet import number

SUFFIX = ".xml"
_DECIMAL = (
    "Type a decimal number, as the language of your Moodle writes it: 0.25 in English, and 0,25 in German. "
    "Type no fraction and no per cent: Moodle reads 7/24 as 7."
)
_WHOLE = "Type only digits, with no thousands separator, and a minus sign if you need one."
_HUNDREDFOLD = "That is 100 times the value. Give a decimal number and no per cent, with your Moodle's decimal sign."
_OTHER = "That is not the right answer."


def parts(item: Item) -> list[Item]:
    """A table is one cloze question, so that its blanks share their numbers."""
    return [item]


def cannot_hold(item: Item) -> str:
    """Moodle holds every kind."""
    return ""


def earlier_secret(path: Path) -> str:
    """The secret of a file that `Quiz` wrote."""
    with path.open("rb") as file:
        found = re.search(rb"<!--prlib (\w{64})-->", file.read(300))
    return found[1].decode() if found else ""


def _formula(latex: str, is_display: bool) -> str:
    return rf"\[{html.escape(latex)}\]" if is_display else rf"\({html.escape(latex)}\)"


def _inert(text: str) -> str:
    """Moodle looks for blanks in a question's text: a brace as in {1:NM:=7} or {#1}, and a row of underscores."""
    return re.sub(r"\{(?=\d*:|#)|_(?=____)", lambda found: f"&#{ord(found[0])};", text)


def _in_blank(markup: str) -> str:
    """Inside a cloze blank, entities are decoded once, and these signs would end the text."""
    return re.sub(r"[{}~#\\]", lambda found: f"&#{ord(found[0])};", html.escape(markup, quote=False))


def _wrong_values(blank: Blank) -> dict[Span, str]:
    """The first that matches is taken, so the narrow ones come first."""
    told = {span: sentence for span, sentence in blank.feedback().items() if isinstance(span, Span)}
    told = dict(sorted(told.items(), key=lambda entry: entry[0].margin))
    if (span := blank.span) and not blank.is_whole and 0 < abs(span.value) <= 1:
        hundredfold = Span(span.value * 100, span.margin * 100)
        told |= {} if hundredfold.overlaps(span) else {hundredfold: _HUNDREDFOLD}
    return told


class Quiz:
    """The file, built a group at a time."""

    def __init__(self, name: str, secret: str) -> None:
        self.name, self._writer = name, Writer(_formula, "@@PLUGINFILE@@/")
        self._secret, self._groups = secret, list[tuple[Group, list[Element]]]()

    def add(self, groups: list[Group]) -> None:
        """Add all of a question, or with a ValueError none of it."""
        self._groups += [
            (group, [self._question(group, k, item) for k, item in enumerate(group.items, 1)]) for group in groups
        ]

    @property
    def _category(self) -> str:
        """Importing twice into one category duplicates its questions, so other content gets another name."""
        content = [
            [group.name, "".join(question.itertext())] for group, questions in self._groups for question in questions
        ]
        return f"{self.name} {digest(content, length=4)}"

    def file(self) -> tuple[bytes, list[str]]:
        """The content, and what the lecturer does with it."""
        root, top = Element("quiz"), self._category
        root.append(Comment(f"prlib {self._secret}"))
        # The separator is a single slash, and a leading $course$ would name another bank.
        path = html.escape(top, quote=False).replace("/", "//").lstrip("$/")
        for group, questions in self._groups:
            add(add(root, "question", type="category"), "category/text", f"{path}/{group.name}")
            root.extend(questions)
        steps = [
            f'In Moodle\'s question bank, import it as "Moodle XML format", with "Get category from file" ticked. '
            f'Then add one random question from each category under "{top}" to the quiz.',
            "Moodle makes each of those worth 1, so type in these points:",
        ]
        return as_xml(root), steps + [f"  {group.name}: {number(group.points)}" for group, _ in self._groups]

    def _html(self, parent: Element, tag: str, markup: str, **attributes: str) -> Element:
        node = add(parent, tag, format="html", **attributes)
        add(node, "text", markup)
        for name in self._writer.pictures_in(markup):
            add(
                node,
                "file",
                base64.b64encode(self._writer.pictures[name]).decode(),
                name=name,
                path="/",
                encoding="base64",
            )
        return node

    def _question(self, group: Group, position: int, item: Item) -> Element:
        is_cloze = item.kind == "words" or bool(item.blanks and item.blanks[0].path)
        kind = "cloze" if is_cloze else {"numbers": "numerical", "choice": "multichoice", "essay": "essay"}[item.kind]
        question, text = Element("question", type=kind), _inert(self._writer.html(item.text))
        add(question, "name/text", html.escape(f"{one_line(item.title)} {position}", quote=False))
        if item.kind == "numbers":
            text += f"<p><em>{item.digits} {_WHOLE if item.is_whole else _DECIMAL}</em></p>"
        if is_cloze:
            text += blanks_table(item, lambda blank: self._blank(item, blank), lambda name: _inert(html.escape(name)))
        self._html(question, "questiontext", text)
        self._html(question, "generalfeedback", self._writer.html(item.solution))
        add(question, "defaultgrade", number(group.points))
        add(question, "idnumber", f"{group.name}-{position}")
        if kind == "numerical":
            self._numerical(question, item.blanks[0])
        elif kind == "multichoice":
            self._choice(question, item)
        elif kind == "essay":
            self._essay(question, item, group.points)
        for hint in item.hints if kind != "essay" else ():
            self._html(question, "hint", self._writer.html(hint))
        return question

    def _answer(self, question: Element, value: str, is_right: bool, told: str, tolerance: Decimal) -> None:
        answer = add(question, "answer", fraction="100" if is_right else "0")
        add(answer, "text", value)
        add(answer, "tolerance", written(tolerance))
        self._html(answer, "feedback", as_html(told))

    def _numerical(self, question: Element, blank: Blank) -> None:
        assert blank.span
        self._answer(question, written(blank.span.value), True, "Correct.", blank.span.margin)
        for span, sentence in _wrong_values(blank).items():
            self._answer(question, written(span.value), False, sentence, span.margin)
        self._answer(question, "*", False, _OTHER, Decimal(0))

    def _blank(self, item: Item, blank: Blank) -> str:
        if blank.span is None:
            told, words = blank.feedback(), []
            for word in item.words:
                said = "Correct." if word == blank.shown else told.get(word, _OTHER)
                shown = _in_blank(html.escape(word, quote=False))
                words.append(f"{'=' if word == blank.shown else '%0%'}{shown}#{_in_blank(as_html(said))}")
            return f"{{1:MULTICHOICE:{'~'.join(words)}}}"
        answers = [f"={written(blank.span.value)}:{written(blank.span.margin)}"]
        for span, sentence in _wrong_values(blank).items():
            answers.append(f"%0%{written(span.value)}:{written(span.margin)}#{_in_blank(as_html(sentence))}")
        return f"{{1:NUMERICAL:{'~'.join(answers)}~%0%*#{_OTHER}}}"

    def _choice(self, question: Element, item: Item) -> None:
        for setting, value in {"single": "true", "shuffleanswers": "true", "answernumbering": "abc"}.items():
            add(question, setting, value)
        for option in item.options:
            answer = self._html(
                question, "answer", self._writer.line(option.text), fraction="0" if option.mistake else "100"
            )
            self._html(answer, "feedback", as_html(option.mistake.sentence) if option.mistake else "Correct.")

    def _essay(self, question: Element, item: Item, points: float) -> None:
        add(question, "responseformat", "editor")
        criteria = "\n".join(f"- {criterion}" for criterion in item.criteria)
        guide = f"Each of these earns {number(points / len(item.criteria))} of the {number(points)} points:"
        self._html(question, "graderinfo", self._writer.html(f"{guide}\n\n{criteria}\n\n{item.solution}"))
