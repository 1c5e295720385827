"""A QTI 1.2 package for Canvas: one quiz, with a group of variants for each question.

Canvas gives full marks for every number that an item lists, so a wrong value is only ever named in feedback.
"""

import html
import io
import re
import zipfile
from decimal import Decimal
from pathlib import Path
from urllib.parse import quote
from xml.etree.ElementTree import Element

from prlib.practice.wording import as_html, one_line
from prteach.files import digest
from prteach.items import Blank, Item, written
from prteach.quiz.groups import Group
from prteach.quiz.markup import Writer, add, as_xml, blanks_table

SUFFIX = ".zip"
_SMALLEST = Decimal("0.0001")
_DECIMAL = "Type one decimal number, such as 0.25. Canvas reads no fraction and no per cent."
_WHOLE = "Type only digits, and a minus sign if you need one."
_TYPES = {"choice": "multiple_choice_question", "essay": "essay_question", "words": "multiple_dropdowns_question"}


def parts(item: Item) -> list[Item]:
    """An item holds one decimal number. Blanks compare text, which suits only whole numbers and words."""
    is_split = item.kind == "numbers" and not item.is_whole
    return [item.only(position) for position in range(len(item.blanks))] if is_split else [item]


def cannot_hold(item: Item) -> str:
    """Why Canvas could not mark this item, or nothing."""
    is_tiny = any(blank.span and 0 < abs(blank.span.value) < _SMALLEST for blank in item.blanks)
    return f"its answer is smaller than {_SMALLEST}, which Canvas does not take" if is_tiny else ""


def earlier_secret(path: Path) -> str:
    """The secret of a file that `Quiz` wrote."""
    if not zipfile.is_zipfile(path):
        return ""
    with zipfile.ZipFile(path) as archive:
        found = re.fullmatch(rb"prlib (\w{64})", archive.comment)
    return found[1].decode() if found else ""


def _formula(latex: str, is_display: bool) -> str:
    """As Canvas's own editor stores one: a picture that it draws itself, from an address that is escaped twice."""
    latex = one_line(latex)
    address, shown = quote(quote(latex, safe=""), safe=""), html.escape(latex)
    about = f'alt="LaTeX: {shown}" data-equation-content="{shown}"'
    return f'<img class="equation_image" src="/equation_images/{address}" {about}>'


def _spellings(blank: Blank) -> list[str]:
    count = int(blank.shown)
    forms = [str(count), f"{count}.0", f"{count}.00", f"{count},0", f"{count:,}", f"{count:,}".replace(",", " ")]
    return list(dict.fromkeys([*forms, *(form.replace("-", "\N{MINUS SIGN}") for form in forms)]))


def _material(parent: Element, text: str, is_html: bool = True) -> None:
    add(parent, "material/mattext", text, texttype="text/html" if is_html else "text/plain")


class Quiz:
    """The package, built a group at a time."""

    def __init__(self, name: str, secret: str) -> None:
        self.name, self._secret = name, secret
        self._writer = Writer(_formula, "%24IMS-CC-FILEBASE%24/images/")
        self._sections: list[Element] = []
        self._points = 0.0

    def add(self, groups: list[Group]) -> None:
        """Add all of a question, or with a ValueError none of it."""
        self._sections += list(map(self._section, groups))
        self._points += sum(group.points for group in groups)

    def _ident(self, *of: str | int) -> str:
        """It begins with a letter, and holds none of the words that Canvas looks for in a feedback's."""
        return f"q{digest(self._secret, *of, length=20)}"

    def _section(self, group: Group) -> Element:
        section = Element("section", ident=self._ident(group.name), title=group.name)
        selection = add(section, "selection_ordering/selection")
        add(selection, "selection_number", "1")
        add(selection, "selection_extension/points_per_item", f"{group.points:.10g}")
        for position, item in enumerate(group.items, 1):
            self._item(
                add(section, "item", ident=self._ident(group.name, position), title=one_line(item.title)), item, group
            )
        return section

    def _item(self, node: Element, item: Item, group: Group) -> None:
        is_one = item.kind == "numbers" and len(item.blanks) == 1
        kind = _TYPES.get(item.kind, "numerical_question" if is_one else "fill_in_multiple_blanks_question")
        metadata = add(node, "itemmetadata/qtimetadata")
        for label, entry in {"question_type": kind, "points_possible": f"{group.points:.10g}"}.items():
            field = add(metadata, "qtimetadatafield")
            add(field, "fieldlabel", label)
            add(field, "fieldentry", entry)

        # A blank's name must stand nowhere else in the text.
        names = {blank.path: f"b{k}{digest(item.text, length=6)}" for k, blank in enumerate(item.blanks, 1)}
        presentation = add(node, "presentation")
        _material(presentation, self._prompt(item, is_one, names))
        rules = add(node, "resprocessing")
        add(rules, "outcomes/decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
        feedback = {"general_fb": self._writer.html(item.solution) + self._afterword(item)}
        if is_one:  # some readers look for the number in the first rule alone
            _numerical(presentation, rules, item.blanks[0])
        _show(_condition(rules, "Yes"), "general_fb")
        if item.kind == "essay":
            response = add(presentation, "response_str", ident="response1", rcardinality="Single")
            add(response, "render_fib/response_label", ident="answer1")
            _condition(rules, "No")
        elif item.kind == "choice":
            feedback |= self._choice(presentation, rules, item)
        elif not is_one:
            _blanks(presentation, rules, item, names)
        for ident, markup in feedback.items():
            _material(add(add(node, "itemfeedback", ident=ident), "flow_mat"), markup)

    def _prompt(self, item: Item, is_one: bool, names: dict[tuple[str, ...], str]) -> str:
        prompt = self._writer.html(item.text)
        if is_one and (label := item.blanks[0].label):
            prompt += f"<p><strong>Here, give only this one: {html.escape(label)}.</strong></p>"
        if item.kind == "numbers":
            prompt += f"<p><em>{item.digits} {_WHOLE if item.is_whole else _DECIMAL}</em></p>"
        return (
            prompt + blanks_table(item, lambda blank: f"[{names[blank.path]}]")
            if item.blanks and not is_one
            else prompt
        )

    def _afterword(self, item: Item) -> str:
        """Canvas has no feedback for one wrong number, so the solution ends with what each mistake gives."""
        if item.kind == "essay":
            return self._writer.html("A good answer does all of this:\n\n" + "\n".join(f"- {c}" for c in item.criteria))
        values: dict[str, list[str]] = {}
        for blank in item.blanks:
            for slip in (slip for slip in blank.slips if slip not in blank.too_near):
                named = f"{blank.label} = {slip.shown}" if len(item.blanks) > 1 else slip.shown
                values.setdefault(slip.mistake.sentence, []).append(html.escape(named))
        lines = [f"<li><strong>{'; '.join(each)}</strong>: {as_html(said)}</li>" for said, each in values.items()]
        return f"<p>If you answered otherwise, look for your value here.</p><ul>{''.join(lines)}</ul>" if lines else ""

    def _choice(self, presentation: Element, rules: Element, item: Item) -> dict[str, str]:
        """The rule that scores comes last, since a later one would take the option's weight away again."""
        labels = add(add(presentation, "response_lid", ident="response1", rcardinality="Single"), "render_choice")
        feedback = {}
        for ident, option in zip(map(str, range(101, 199)), item.options, strict=False):
            _material(add(labels, "response_label", ident=ident), self._writer.line(option.text))
            if option.mistake:
                _show(_condition(rules, "Yes", ident), f"{ident}_fb")
                feedback[f"{ident}_fb"] = as_html(option.mistake.sentence)
            else:
                right = ident
        add(_condition(rules, "No", right), "setvar", "100", varname="SCORE", action="Set")
        return feedback

    def file(self) -> tuple[bytes, list[str]]:
        """The content, and what the lecturer does with it."""
        ident = self._ident(self.name, *("".join(section.itertext()) for section in self._sections))
        quiz = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
        add(add(quiz, "assessment", ident=ident, title=self.name), "section", ident="root_section").extend(
            self._sections
        )
        meta = Element("quiz", identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
        settings = {"title": self.name, "description": "", "quiz_type": "assignment", "allowed_attempts": "1"}
        settings |= {"points_possible": f"{self._points:g}", "shuffle_answers": "true", "show_correct_answers": "true"}
        for setting, value in settings.items():
            add(meta, setting, value)

        files = {f"{ident}/{ident}.xml": as_xml(quiz), f"{ident}/assessment_meta.xml": as_xml(meta)}
        files |= {f"images/{name}": content for name, content in self._writer.pictures.items()}
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as package:
            package.comment = f"prlib {self._secret}".encode()
            for name, content in {"imsmanifest.xml": _manifest(ident, list(files)), **files}.items():
                package.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        steps = [
            'In Canvas, choose "Settings > Import Course Content > QTI .zip file". The quiz arrives unpublished.',
            "Its feedback shows the solutions, so set when students may see their responses before you publish it.",
        ]
        return archive.getvalue(), steps


def _condition(rules: Element, goes_on: str, equals: str | None = None, response: str = "response1") -> Element:
    """A rule for one option, or for any answer."""
    rule = add(rules, "respcondition", **{"continue": goes_on})
    if equals is None:
        add(rule, "conditionvar/other")
    else:
        add(rule, "conditionvar/varequal", equals, respident=response)
    return rule


def _show(rule: Element, feedback: str) -> None:
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=feedback)


def _numerical(presentation: Element, rules: Element, blank: Blank) -> None:
    assert blank.span
    response = add(presentation, "response_str", ident="response1", rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    rule = add(rules, "respcondition", **{"continue": "No"})
    either = add(rule, "conditionvar/or")
    add(either, "varequal", written(blank.span.value), respident="response1")
    both = add(either, "and")
    add(both, "vargte", written(blank.span.low), respident="response1")
    add(both, "varlte", written(blank.span.high), respident="response1")
    add(rule, "setvar", "100", varname="SCORE", action="Set")


def _blanks(presentation: Element, rules: Element, item: Item, names: dict[tuple[str, ...], str]) -> None:
    """Every label of a typed blank is accepted. Of a dropdown's, only the one with a rule is."""
    for position, blank in enumerate(item.blanks, 1):
        response = add(presentation, "response_lid", ident=f"response_{names[blank.path]}")
        _material(response, names[blank.path], is_html=False)
        labels = add(response, "render_choice")
        for ident, text in enumerate(item.words or _spellings(blank), 1000 * position):
            _material(add(labels, "response_label", ident=str(ident)), text, is_html=False)
            if text == blank.shown:
                rule = _condition(rules, "Yes", str(ident), f"response_{names[blank.path]}")
                add(rule, "setvar", f"{100 / len(item.blanks):.2f}", varname="SCORE", action="Add")


def _manifest(ident: str, files: list[str]) -> bytes:
    manifest = Element("manifest", identifier=f"{ident}m", xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1")
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources, (quiz, meta, *pictures) = add(manifest, "resources"), files
    resource = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    add(resource, "file", href=quiz)
    add(resource, "dependency", identifierref=f"{ident}d")
    kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    add(add(resources, "resource", identifier=f"{ident}d", type=kind, href=meta), "file", href=meta)
    for k, path in enumerate(pictures):
        add(add(resources, "resource", identifier=f"{ident}p{k}", type="webcontent", href=path), "file", href=path)
    return as_xml(manifest)
