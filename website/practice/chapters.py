"""Links from each section of a chapter to the questions that practise it."""

from html import escape

from docutils import nodes

from prlib.practice import Sheet
from website.practice import catalog


def link_questions(doctree: nodes.document, sheet: Sheet) -> None:
    """End each section that has questions on this sheet with a list of them. A mistake's section counts too."""
    items: dict[str, str] = {}
    for question in sheet:
        link = f'<a href="../{catalog.address(sheet, question)}">{escape(question.title)}</a>'
        for heading in map(nodes.make_id, catalog.section_links(question)):
            items[heading] = items.get(heading, "") + f'<li data-practises="{question.id}">{link}</li>'
    for section in list(doctree.findall(nodes.section)):
        if found := items.pop(nodes.make_id(section[0].astext()), ""):
            html = f'<div class="practice practice-links"><p>Practise this</p><ul>{found}</ul></div>'
            section.append(nodes.raw("", html, format="html"))
