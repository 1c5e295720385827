"""The Typst source of a paper, and of its key."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from prlib.course import ROOT
from prlib.practice.wording import counted, listed
from prteach.exam.maths import string
from prteach.exam.typesetting import Typesetter, text
from prteach.files import digest
from prteach.items import Blank, Item
from prteach.markup import with_code
from prteach.spreadsheet import number

_ADVICE = "Write each answer into its box, and show your working. For a choice, tick one box."
_HOW_TO_MARK = (
    "A value in the accepted range is right: the range allows for rounded steps. An entry that is worked rightly from "
    "the student's own earlier entries also earns its share, if one of those is right or a known mistake. "
    "A mistake's value has a star if it is in or near the accepted range. The range still decides the points."
)


@dataclass(frozen=True)
class Version:
    """One paper: its questions, each with its points."""

    number: int
    items: list[tuple[Item, float]]

    @property
    def code(self) -> str:
        """It stands on the paper and on its key, and changes with the questions, so that no other key is taken."""
        asked = [[item.text, [option.text for option in item.options]] for item, _ in self.items]
        return digest(asked, length=4).upper()


@dataclass(frozen=True)
class Pages:
    """What all versions of an exam share."""

    title: str
    minutes: int | None
    paper: str
    has_formulas: bool
    typesetter: Typesetter

    def _booklet(self, mark: str, parts: list[str]) -> str:
        size = string("us-letter" if self.paper == "letter" else "a4")
        body = "\n".join(f"#{part}" for part in parts)
        return f"#booklet({size}, {text(self.title)}, {text(mark)})[\n{body}\n]\n"

    def paper_of(self, version: Version) -> str:
        """What a student gets."""
        points = [worth for _, worth in version.items]
        facts = f"Version {version.number}. {counted(len(points), 'question')}, {counted(sum(points), 'point')}"
        facts += f", {counted(self.minutes, 'minute')}." if self.minutes else "."
        parts = [f"title-block({text(self.title)}, {text(facts)}, {text(_ADVICE)}, {_array(map(number, points))})"]
        parts += [self.question(position, item, worth) for position, (item, worth) in enumerate(version.items, 1)]
        if self.has_formulas:
            formulas = (ROOT / "docs" / "formulas.md").read_text(encoding="utf-8")
            formulas = formulas.replace("The symbols are those of the [conventions](conventions.md). ", "")
            parts.append(f"formula-page({self.typesetter.content(formulas)})")
        return self._booklet(f"Version {version.number} ({version.code})", parts)

    def question(self, position: int, item: Item, worth: float) -> str:
        """A question with its answer space. The room for working follows the steps of the solution."""
        content = self.typesetter.content
        if item.kind == "choice":
            options = [f"{text(f'({option.letter})')}, {content(option.text)}" for option in item.options]
            asked, room, answer = "", 0, f"options({', '.join(options)})"
        elif item.kind == "essay":
            asked, room, answer = "", 9 * (4 + 3 * len(item.criteria)), "none"
        elif item.kind == "words":
            asked = f"Each answer is {listed([f'“{word}”' for word in item.words], 'or')}."
            room, answer = 0, _boxes(item, width=36)
        else:
            asked, room, answer = item.digits, min(18 + 5 * item.steps, 68), _boxes(item, width=22)
        prompt = f"{content(item.text)} + parbreak() + emph({text(asked)})" if asked else content(item.text)
        is_ruled = str(item.kind == "essay").lower()
        return f"question({_head(position, item, worth)}, {prompt}, {room}mm, {is_ruled}, {answer})"

    def key_of(self, version: Version) -> str:
        """What its marker gets: all answers on the first page, and then each question in full."""
        rows = [["", "Question", "Answer", "Points"]]
        rows += [
            [str(k), item.title, _in_short(item), number(worth)] for k, (item, worth) in enumerate(version.items, 1)
        ]
        parts = [f"text(18pt, strong({text(f'Key to version {version.number}')}))", f"par({text(_HOW_TO_MARK)})"]
        parts += [f"text(9.5pt, {_table('auto, 2fr, 3fr, auto', [list(map(text, row)) for row in rows])})"]
        parts += [self.key(position, item, worth) for position, (item, worth) in enumerate(version.items, 1)]
        return self._booklet(f"Key to version {version.number} ({version.code}): for markers only", parts)

    def key(self, position: int, item: Item, worth: float) -> str:
        """One question's answer, steps and mistakes."""
        content = self.typesetter.content
        if item.kind == "choice":
            rows = [[text("Option"), text("Points"), text("What it shows")]]
            for option in item.options:
                shows = (
                    content(with_code(option.mistake.sentence)) if option.mistake else text("This is the right one.")
                )
                points = text("0" if option.mistake else number(worth))
                rows.append([f"{text(f'({option.letter}) ')} + {content(option.text)}", points, shows])
            parts = [_table("1fr, auto, 1fr", rows), content(item.solution)]
        elif item.kind == "essay":
            rows = [[content(criterion), text(number(worth / len(item.criteria)))] for criterion in item.criteria]
            parts = [_table("1fr, auto", [[text("Criterion"), text("Points")], *rows])]
            parts.append(content(f"**One good answer.** {item.solution}"))
        else:
            parts = [_answers(item, worth), content(item.solution), self._mistakes(item)]
        return f"key-question({_head(position, item, worth)}, {content(item.text)}, {', '.join(filter(None, parts))})"

    def _mistakes(self, item: Item) -> str:
        values: dict[str, list[str]] = {}
        for blank in item.blanks:
            for slip in blank.slips:
                values.setdefault(slip.mistake.sentence, []).append(
                    _named(blank, slip.shown + "*" * (slip in blank.too_near))
                )
        rows = [[text("; ".join(each)), self.typesetter.content(with_code(said))] for said, each in values.items()]
        widths = "auto, 1fr" if len(item.blanks) == 1 else "1fr, 1.3fr"
        return (
            _table(widths, [[text("If the answer has"), text("The mistake, as a student is told it")], *rows])
            if rows
            else ""
        )


def _array(texts: Iterable[str]) -> str:
    return f"({''.join(f'{text(one)}, ' for one in texts)})"


def _table(widths: str, rows: list[list[str]]) -> str:
    return f"key-table(({widths}), {', '.join(cell for row in rows for cell in row)})"


def _head(position: int, item: Item, worth: float) -> str:
    return f"headline({position}, {text(item.title)}, {text(counted(worth, 'point'))})"


def _boxes(item: Item, width: int) -> str:
    columns, rows = item.grid()
    if columns:
        return f"answer-table({_array(columns)}, {_array(rows)})"
    return f"answer-list({width}mm, {', '.join(text(name or 'Answer') for name in rows)})"


def _named(blank: Blank, value: str) -> str:
    return f"{blank.label.replace(', ', ' ')} = {value}" if blank.path else value


def _in_short(item: Item) -> str:
    if item.kind == "choice":
        return next(f"({option.letter})" for option in item.options if not option.mistake)
    return "; ".join(_named(blank, blank.shown) for blank in item.blanks) or "By its criteria"


def _answers(item: Item, worth: float) -> str:
    rows = [["Entry", "Value", "Accepted", "Points"]]
    for blank in item.blanks:
        accepted = "only this"
        if (span := blank.span) and span.margin:  # rounded inwards, to one more decimal than is asked for
            unit = Decimal(10) ** -(blank.places + 1)
            accepted = (
                f"{span.low.quantize(unit, ROUND_CEILING) + 0:f} to {span.high.quantize(unit, ROUND_FLOOR) + 0:f}"
            )
        rows.append([blank.label or "Answer", blank.shown, accepted, number(worth / len(item.blanks))])
    return _table("auto, auto, auto, auto", [list(map(text, row)) for row in rows])
