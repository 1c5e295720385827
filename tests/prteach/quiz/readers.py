"""A quiz as each LMS reads and marks it. This shares no code with the writers.

The rules are those of Moodle's `multianswer/questiontype.php` and `numerical/question.php`, and of Canvas's
`qti/numeric_interaction.rb`, `qti/fill_in_the_blank.rb` and `qti/choice_interaction.rb`.
"""

import html
import re
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal
from xml.dom import minidom


@dataclass
class Asked:
    """Each of the `fields` lists its answers in order, as (a text or a range or "*", fraction, feedback)."""

    kind: str
    text: str
    points: float
    fields: list = field(default_factory=list)
    feedback: str = ""

    def match(self, position, typed):
        for answer, fraction, feedback in self.fields[position]:
            is_in = isinstance(answer, tuple) and answer[0] <= Decimal(typed) <= answer[1]
            if is_in or answer in ("*", typed):
                return fraction, feedback
        return 0, ""

    def score(self, typed):
        assert len(typed) == len(self.fields)
        return sum(self.match(k, one)[0] for k, one in enumerate(typed)) / len(typed)


def shown(markup):
    """What a browser shows of some HTML."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def _all(node, *path):
    nodes = [node]
    for tag in path:
        nodes = [child for parent in nodes for child in parent.childNodes if child.nodeName == tag]
    return nodes


def _text(node, *path):
    found = _all(node, *path)
    return "".join(part.data for part in found[0].childNodes) if found else ""


def _range(value, tolerance):
    return Decimal(value) - Decimal(tolerance), Decimal(value) + Decimal(tolerance)


_BLANK = re.compile(r"\{\d*:(NUMERICAL|NM|MULTICHOICE|MC|SHORTANSWER|SA):(.*?)(?<!\\)\}", re.DOTALL)
_ALTERNATIVE = re.compile(r"(=|%\d+%)?(.+?)(?:(?<!&)#(.*))?", re.DOTALL)


def _cloze(text):
    for kind, inside in _BLANK.findall(text):
        answers = []
        for alternative in inside.split("~"):
            mark, answer, feedback = _ALTERNATIVE.fullmatch(alternative).groups()
            is_number = kind == "NUMERICAL" and answer != "*"
            answer = _range(*answer.split(":")) if is_number else shown(html.unescape(answer))
            answers.append((answer, 1 if mark == "=" else int(mark.strip("%")) / 100, html.unescape(feedback or "")))
        yield answers


def read_moodle(path):
    """The questions of each category."""
    categories = {}
    for node in _all(minidom.parse(str(path)), "quiz", "question"):
        if (kind := node.getAttribute("type")) == "category":
            questions = categories.setdefault(_text(node, "category", "text"), [])
            continue
        text = _text(node, "questiontext", "text")
        asked = Asked(kind, text, float(_text(node, "defaultgrade")), feedback=_text(node, "generalfeedback", "text"))
        answers = []
        for answer in _all(node, "answer"):
            value = _text(answer, "text")
            value = _range(value, _text(answer, "tolerance")) if kind == "numerical" and value != "*" else shown(value)
            answers.append((value, float(answer.getAttribute("fraction")) / 100, _text(answer, "feedback", "text")))
        asked.fields = list(_cloze(text)) if kind == "cloze" else [answers] * bool(answers)
        questions.append(asked)
    return categories


def read_canvas(path):
    """The questions of each group, found by way of the manifest."""
    with zipfile.ZipFile(path) as package:
        resources = minidom.parseString(package.read("imsmanifest.xml")).getElementsByTagName("resource")
        files = {one.getAttribute("type"): _all(one, "file")[0].getAttribute("href") for one in resources}
        assert set(files.values()) <= set(package.namelist())
        (assessment,) = minidom.parseString(package.read(files["imsqti_xmlv1p2"])).getElementsByTagName("assessment")
        ident = assessment.getAttribute("ident")
        assert ident[0].isalpha() and f"{ident}/assessment_meta.xml" in files.values()
    idents = [item.getAttribute("ident") for item in assessment.getElementsByTagName("item")]
    assert len(set(idents)) == len(idents)
    groups = {}
    for group in _all(assessment, "section", "section"):
        (selection,) = _all(group, "selection_ordering", "selection")
        assert _text(selection, "selection_number") == "1"
        points = float(_text(selection, "selection_extension", "points_per_item"))
        groups[group.getAttribute("title")] = [_canvas_item(item, points) for item in _all(group, "item")]
    return groups


def _canvas_item(item, points):
    fields = item.getElementsByTagName("qtimetadatafield")
    kind = {_text(one, "fieldlabel"): _text(one, "fieldentry") for one in fields}["question_type"]
    told = {
        one.getAttribute("ident"): _text(one, "flow_mat", "material", "mattext") for one in _all(item, "itemfeedback")
    }
    asked = Asked(kind, _text(item, "presentation", "material", "mattext"), points, feedback=told.get("general_fb", ""))
    rules = _all(item, "resprocessing", "respcondition")
    if kind == "numerical_question":  # every value that is listed is right, and its margin is the upper one
        listed = [
            (_text(one, "varequal"), _text(one, "and", "varlte"))
            for r in rules
            for one in _all(r, "conditionvar", "or")
        ]
        assert len(listed) == len(item.getElementsByTagName("varequal"))
        asked.fields = [[(_range(exact, Decimal(upper) - Decimal(exact)), 1, "") for exact, upper in listed]]
    weights = {
        _text(rule, "conditionvar", "varequal"): len(_all(rule, "setvar")) for rule in rules
    }  # the last rule wins
    for response in _all(item, "presentation", "response_lid"):
        if kind != "multiple_choice_question":
            assert asked.text.count(f"[{response.getAttribute('ident').removeprefix('response_')}]") == 1
        answers = []
        for label in _all(response, "render_choice", "response_label"):
            ident = label.getAttribute("ident")
            weight = 1 if kind == "fill_in_multiple_blanks_question" else weights.get(ident, 0)
            answers.append((shown(_text(label, "material", "mattext")), weight, told.get(f"{ident}_fb", "")))
        asked.fields.append(answers)
    return asked
