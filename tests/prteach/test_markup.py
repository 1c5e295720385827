"""Other people's text stays text in Markdown, and in the pages made from it."""

import html
import re

from hypothesis import given
from hypothesis import strategies as st

from prteach.markup import block, plain, to_html, with_code

MARKUP = st.text("ab1 `*_[]()<>&$|~#\\!:/\n-", min_size=1)


def tags(page):
    return set(re.findall(r"<(\w+)", page))


def shown(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", str(page))).split())


@given(MARKUP)
def test_a_name_or_a_note(text):
    page = to_html(f"Of {plain(text)}.")
    assert tags(page) == {"p"} and shown(page) == f"Of {' '.join(text.split())}."


@given(MARKUP)
def test_an_answer_or_a_comment(text):
    page = to_html(f"{block(text)}\n\nEnd")
    assert tags(page) == {"pre", "code", "p"} and shown(page) == " ".join([*text.split(), "End"])


@given(MARKUP)
def test_a_checks_message(text):
    assert tags(to_html(f"So {with_code(text)}")) <= {"p", "code"}


def test_a_formula_is_set_and_holds_no_markup():
    assert "<mfrac>" in to_html(r"$\frac{1}{2}$") and "script" not in tags(to_html(r"$\text{<script>a</script>}$"))
