"""In either LMS, each right answer earns full marks, and no mistake does."""

import base64
import html
import math
import re
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest

from prlib.practice import bank
from prlib.practice.draws import Draws
from prlib.practice.reading import flatten
from prteach.drawing import draw
from tests.prteach.private import PICTURE, TEXT, private_questions
from tests.prteach.quiz.readers import read_canvas, read_moodle, shown
from tests.prteach.support import fails, prlib

pytestmark = pytest.mark.usefixtures("here")

SECRET = "5" * 64
SHEETS = [name for name in bank.sheet_names() if not bank.contents(name).exam]
FILES = {"moodle": "quiz.xml", "canvas": "quiz.zip"}


def quiz(lms, *arguments):
    """What was printed, and the variants by question id and group."""
    said = prlib("quiz", *arguments, "--to", lms, "--out", FILES[lms], secret=SECRET)
    by_id = {}
    for name, group in (read_moodle if lms == "moodle" else read_canvas)(Path(FILES[lms])).items():
        by_id.setdefault(name.rpartition("/")[2].partition(":")[0], []).append(group)
    return said, by_id


def letters_and_digits(text):
    return "".join(re.findall(r"[^\W_]", text))


def as_read(markup):
    """Without what an LMS's own way of writing formulas adds."""
    markup = re.sub(r'<img class="equation_image"[^>]*data-equation-content="([^"]*)">', r"\1", markup)
    return letters_and_digits(shown(markup))


def variant_of(question, asked):
    """The checker's own variant with the words and numbers of this prompt."""
    signs = re.findall(
        r"[-−]\d", shown(re.sub(r'<img[^>]*content="([^"]*)">', r"\1", asked.text.partition("<p><em>")[0]))
    )
    for index in range(2_000):
        variant = draw(question, Draws(SECRET, question.id, index))
        text = re.sub(r"```\w+", "", variant.text())
        if as_read(asked.text).startswith(letters_and_digits(text)) and signs == re.findall(r"[-−]\d", text):
            return variant
    raise AssertionError(asked.text)


def typed(values, asked):
    """As a student types them: with just the decimals that the prompt asks for."""
    places = int(found[1]) if (found := re.search(r"at least (\d+) decimal", asked.text)) else 0
    tiny = "two significant" in asked.text
    return [
        f"{value:.1e}"
        if tiny and abs(value) < 10**-places
        else f"{value + 0:.{places}f}".replace("-0", "0", value == 0)
        for value in values
    ]


def check_numbers(variant, asked, paths, lms):
    key = variant.key
    assert asked.score(typed([key.target(path).value for path in paths], asked)) == 1
    if int((re.search(r"at least (\d+) decimal", asked.text) or [0, key.decimals])[1]) == key.decimals:
        for k, path in enumerate(paths):
            for landing in (value for value in key.landings(path) if not key.is_far(path, value)):
                assert asked.match(k, typed([landing], asked)[0])[0] == 1
    for mistake in variant.declaration.mistakes:
        values = [key.mistaken[mistake.name].get(path, math.nan) for path in paths]
        if all(map(math.isfinite, values)) and any(key.changes(mistake.name, path) for path in paths):
            wrong = [repr(value) for value in values] if variant.answer_cell().count(".") == 0 else typed(values, asked)
            assert asked.score(wrong) < 1, mistake.name
            told = [asked.match(k, one)[1] for k, one in enumerate(wrong)] if lms == "moodle" else [asked.feedback]
            sentences = [letters_and_digits(one.sentence)[1:] for one in variant.declaration.mistakes]
            assert any(sentence in as_read(one) for one in told for sentence in sentences), mistake.name


def check_choice(variant, asked):
    (options,), texts = asked.fields, variant.options()
    (right,) = [text for text, fraction, _ in options if fraction]
    assert len(options) == len(texts) and all(feedback for _, fraction, feedback in options if not fraction)
    expected = texts[variant.right_answer()]
    assert "$" in expected or right.replace(" ", "") == re.sub(r"[`* ]", "", expected)


@pytest.mark.slow
@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize("lms", FILES)
def test_every_question_of_the_bank(lms, sheet):
    said, by_id = quiz(lms, sheet, "--variants", 4)
    for id in bank.contents(sheet).questions:
        question = bank.find(id)[0]
        if question.kind == "code":
            assert id not in by_id and re.search(f"Left out, as code needs a notebook: .*{id}", said)
            continue
        assert sum(group[0].points for group in by_id[id]) == pytest.approx(question.points)
        for position, group in enumerate(by_id[id]):
            assert len({asked.text for asked in group}) == len(group) == (4 if question.draw else 1)
            for asked in group:
                variant = variant_of(question, asked)
                if question.kind == "choice":
                    check_choice(variant, asked)
                elif question.kind == "text":
                    assert asked.kind.startswith("essay") and not asked.fields
                elif hasattr(variant, "key"):
                    paths = variant.key.entries if len(by_id[id]) == 1 else [variant.key.entries[position]]
                    check_numbers(variant, asked, paths, lms)
                else:
                    assert asked.score(list(flatten(variant.right_answer()).values())) == 1
                    for mistake in question.mistakes:
                        wrong = variant.answer_with(mistake.name)
                        assert (asked.score(list(wrong.values())) < 1) == (wrong != variant.right_answer())


@pytest.mark.parametrize("lms", FILES)
def test_a_student_who_works_from_the_prompt(lms):
    _, by_id = quiz(lms, "metrics", "--questions", "binary_metrics", "--points", "binary_metrics=6", "--variants", 5)
    assert sum(group[0].points for group in by_id["binary_metrics"]) == 6
    for asked in (asked for group in by_id["binary_metrics"] for asked in group):
        tp, fp, fn, tn = map(int, re.findall(r"[TF][PN] = (\d+)", asked.text))
        precision, recall = round(tp / (tp + fp), 3), round(tp / (tp + fn), 3)
        right = {"precision": precision, "recall": recall, "accuracy": (tp + tn) / (tp + fp + fn + tn)}
        right["f1"] = 2 * precision * recall / (precision + recall)
        wrong = {
            "precision": recall,
            "recall": precision,
            "accuracy": tp / (tp + fp + fn + tn),
            "f1": (precision + recall) / 2,
        }
        names = re.findall(r"only this one: (\w+)", asked.text) or list(right)
        assert asked.score([f"{right[name]:.3f}" for name in names]) == 1
        assert asked.score([f"{wrong[name]:.3f}" for name in names]) == 0
        assert "no fraction" in asked.text
        if lms == "moodle":
            assert "7/24" in asked.text and "100 times" in asked.match(0, f"{100 * precision:.1f}")[1]


@pytest.mark.slow
@pytest.mark.parametrize("lms", FILES)
def test_a_lecturers_text_stays_text_and_a_picture_arrives(lms):
    said, by_id = quiz(lms, private_questions(), "--variants", 2, "--name", "$course$/a <b>")
    assert "Left out, as the picture 'plot.png' is not inside the question" in said and set(by_id) == {
        "awkward",
        "unknown",
    }
    asked = by_id["awkward"][0][0]
    assert TEXT in shown(asked.text) and "<b>" not in asked.text and "<i>" not in asked.text + asked.feedback
    found, missed = map(int, re.search(r"finds (\d+) and misses (\d+)", asked.text).groups())
    if lms == "moodle":
        assert len(asked.fields) == 2 and shown(asked.match(0, f"{found + 0.5}")[1]) == TEXT
        assert not re.search(r"_{5}|\{#", asked.text.partition("<table>")[0]) and r"\(\frac{a}{b} &lt; " in asked.text
        file = Path("quiz.xml").read_text(encoding="utf-8")
        assert base64.b64encode(PICTURE).decode() in file and "<text>course$//a &amp;lt;b" in file
    else:
        assert asked.score([str(found + missed)]) == 1 and TEXT in shown(asked.feedback)
        assert unquote(unquote(re.search(r'/equation_images/([^"]*)', asked.text)[1])).startswith(r"\frac{a}{b} <")
        picture = html.unescape(re.search(r'src="%24IMS-CC-FILEBASE%24/([^"]*)', asked.text)[1])
        assert zipfile.ZipFile("quiz.zip").read(picture) == PICTURE


@pytest.mark.parametrize("lms", FILES)
def test_writing_again_keeps_the_variants_and_loses_nothing(lms):
    out, words = Path(FILES[lms]), ["quiz", "metrics", "--questions", "count_outcomes", "--to", lms, "--variants"]
    out.write_text("the lecturer's own")
    prlib(*words, 2, "--out", out)
    first = out.read_bytes()
    prlib(*words, 2, "--out", out), prlib(*words, 2, "--out", f"other/{out}")
    assert out.read_bytes() == first != Path("other", out).read_bytes()
    prlib(*words, 3, "--out", out)
    assert {path.read_bytes() for path in Path("history").iterdir()} == {b"the lecturer's own", first}
    if lms == "moodle":
        assert read_moodle(out).keys().isdisjoint(re.findall(r"<text>(quiz .*?)<", first.decode()))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--questions", "pair_auc", "--out", "q.xml"], "pair_auc\nNo question is left"),
        (["--variants", 0, "--out", "q.xml"], "from 1 to 1,000"),
        (["--variants", 10**6, "--out", "q.xml"], "from 1 to 1,000"),
        (["--out", "q.zip"], "ends in .xml"),
    ],
)
def test_a_bad_request_writes_nothing(arguments, cause):
    fails(cause, "quiz", "metrics", "--to", "moodle", *arguments)
    assert not list(Path().iterdir())
