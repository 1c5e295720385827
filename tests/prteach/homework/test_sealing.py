"""No known route earns more than chance on a sealed question with drawn numbers.

Chance is what the right answers to other numbers earn, which anyone can have from the practice sheet.
"""

import json
import re
from statistics import fmean, stdev

import pytest

from prlib.course import ROOT
from prlib.practice import Sheet
from prlib.practice.bank import sheet_names
from prlib.practice.encoding import encode
from prlib.practice.packing import unpack
from prlib.practice.sealed import RECEIPT, pick
from prteach.homework.assignment import Assignment
from prteach.homework.notebook import HomeworkNotebook
from prteach.homework.sealing import pool_sizes
from tests.prteach.support import by_student, key, need_sandbox, notebook, opened, prlib, zipped
from tests.support import PINNED, sources

STUDENTS = [f"student{k}" for k in range(20)]
FEW = ["fruit_counts", "binary_metrics", "ppv_from_prevalence", "rare_class", "class_precision", "choose_metrics"]


def sealed(name, ids=None, secret="the secret of these tests"):
    questions = [question.declaration for question in Sheet(name) if not ids or question.id in ids]
    points = {question.id: question.points for question in questions}
    return Assignment(None, "hw1", name, points, {}, pool_sizes(questions), secret=secret)


@pytest.fixture(scope="module")
def book():
    return HomeworkNotebook(sealed("metrics", FEW))


@pytest.fixture(scope="module")
def sheet(book):
    return opened(book.file("ada"))["sheet"]


def earned(assignment, answer):
    """Each student's share of the by-hand points, with `answer(id, student)` for each question."""
    worth = {id: assignment.points[id] for id, q in assignment.questions.items() if q.kind in ("number", "table")}
    shares = []
    for student in STUDENTS:
        scores = {id: assignment.question(id, student).assess(encode(answer(id, student))).score for id in worth}
        shares.append(sum(worth[id] * scores[id] for id in worth) / sum(worth.values()))
    return shares


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in sheet_names() if name != "mock_exam"])
def test_published_answers_and_a_friends_earn_no_more_than_chance(name):
    assignment, guessed = sealed(name), sealed(name, secret="a guess")
    chance = earned(assignment, lambda id, student: Sheet(name, f"anyone {student}", "practice")[id].right_answer())
    routes = {
        "the public solution with an id": lambda id, student: Sheet(name, student, "hw1")[id].right_answer(),
        "a friend": lambda id, student: assignment.question(id, f"friend of {student}").variant.right_answer(),
        "a release of their own": lambda id, student: guessed.question(id, student).variant.right_answer(),
    }
    assert fmean(earned(assignment, lambda id, student: assignment.question(id, student).variant.right_answer())) == 1
    for route, answer in routes.items():
        shares = earned(assignment, answer)
        error = ((stdev(shares) ** 2 + stdev(chance) ** 2) / len(STUDENTS)) ** 0.5
        assert fmean(shares) <= min(fmean(chance) + 3 * error, 0.3), route


def test_the_letter_of_a_published_choice_is_right_one_time_in_four(book):
    letters = [
        (Sheet("metrics", f"s{k}", "hw1")["rare_class"], book.assignment.question("rare_class", f"s{k}").variant)
        for k in range(400)
    ]
    assert 0.17 < fmean(public.right_answer() == own.right_answer() for public, own in letters) < 0.33


@pytest.mark.parametrize("id", FEW[:4])
def test_the_published_cells_do_not_run(sheet, id):
    today = [cell for cell in sources(ROOT / "exercises/solutions/01_metrics.ipynb", "code") if cell.startswith(id)]
    earlier = re.findall(r'"(?:[^"\\]|\\.)*"', (PINNED / "solution_cells.json").read_text(encoding="utf-8"))
    earlier = [cell for cell in map(json.loads, earlier) if f'sheet["{id}"].given' in cell]
    assert today and earlier
    for cell in today + earlier:
        with pytest.raises(AttributeError, match="Sealed homework has no"):
            exec(cell, {"sheet": sheet, "np": __import__("numpy")})


def test_solution_and_steps_tell_nothing(sheet, capsys):
    sheet["binary_metrics"].solution()
    assert capsys.readouterr().out.startswith("The worked solution comes with your feedback.")
    assert sheet["binary_metrics"].check_step(1, 0.5).headline == "Homework checks no single steps."


def test_a_loop_over_check_sees_no_difference(book, sheet, capsys):
    def seen(id, answer):
        feedback = sheet[id].check(answer)
        sheet.summary()
        told = [feedback.status, feedback.score, feedback.mistakes, feedback.message, capsys.readouterr().out]
        return str(told).replace(f"`{answer!r}`", "")

    right = book.assignment.question("ppv_from_prevalence", "ada").variant.right_answer()
    assert len({seen("ppv_from_prevalence", value) for value in [right, *(k / 1000 for k in range(1001))]}) == 1
    assert len({seen("rare_class", letter) for letter in "abcd"}) == 1


def test_the_notebook_holds_prompts_forms_and_hints_and_nothing_else(book):
    variables = opened(book.file())
    data = unpack(variables["QUESTIONS"])
    everything = json.dumps(data, ensure_ascii=False) + book.file().decode()
    assert set(data) == {"version", "assignment", "seal", "questions"} and book.assignment.secret not in everything
    for id, packed in data["questions"].items():
        declared = book.assignment.questions[id]
        assert set(packed) - {"examples"} == {"title", "kind", "points", "edition", "hints", "practice", "variants"}
        assert len({json.dumps(form) for _, form in packed["variants"]}) == 1  # so a form tells nothing of its variant
        for (prompt, _), draws in zip(packed["variants"], book.assignment.pool(id), strict=True):
            variant = book.assignment.sealed_variant(declared, draws)
            assert prompt.startswith(variant.text()) and len(prompt) < len(variant.text() + variant.form()) + 20
        assert not any(mistake.sentence in everything or mistake.name in everything for mistake in declared.mistakes)
    assert "Flagging nothing" not in everything and "matrix[k" not in everything


def test_a_table_of_the_visible_examples_passes_the_check_and_earns_nothing(book, sheet):
    examples = unpack(opened(book.file())["QUESTIONS"])["questions"]["class_precision"]["examples"]
    known = {
        json.dumps([value for _, value in case["dict"]]): result
        for case, result in zip(examples["cases"], examples["expected"], strict=True)
    }

    def from_memory(matrix, k):
        return known.get(json.dumps([matrix.tolist(), k]), 0.5)

    graded = book.assignment.question("class_precision", "ada")
    assert "passes 2 examples" in sheet["class_precision"].check(from_memory).message
    assert graded.assess(graded.capture(from_memory)).score == 0
    assert "returned `0.123`, not" in sheet["class_precision"].check(lambda matrix, k: 0.123).message


def test_the_check_confirms_the_form(sheet):
    assert "is not a number" in sheet["ppv_from_prevalence"].check("about half").message
    assert "4 values are needed" in sheet["binary_metrics"].check([0.1, 0.2]).message
    assert "not an option" in sheet["rare_class"].check("z").message
    assert "Still blank: recall and f1" in sheet["binary_metrics"].check({"precision": 1, "accuracy": "5%"}).message
    receipt = sheet["ppv_from_prevalence"].check("0.242\u202c")._repr_mimebundle_()[RECEIPT]
    assert receipt == {"question": "ppv_from_prevalence", "student": "ada", "answer": "0.242\u202c"}


def test_without_an_id_there_are_no_numbers(book, capsys):
    sheet = opened(book.file())["sheet"]
    sheet["fruit_counts"].show(), sheet.summary()
    assert "|" not in capsys.readouterr().out and sheet["rare_class"].check("a").status == "unanswered"


def test_a_public_question_links_to_its_practice_twin(sheet, capsys):
    sheet["binary_metrics"].show()
    file, heading = re.search(r"\]\((.*)#(.*)\)", capsys.readouterr().out).groups()
    assert f"## {heading.replace('-', ' ')}" in sources(ROOT / file, "markdown")


def test_the_pick_never_changes_and_two_students_rarely_share_a_paper():
    # int.from_bytes(sha256('["seal", "ada", "macro_f1"]1')) % 100, worked out with sha256sum and Perl
    assert pick("seal", "ada", "macro_f1", 100) == 11
    papers = {tuple(pick("seal", f"s{k}", id, 100) for id in FEW[:3]) for k in range(300)}
    assert len(papers) >= 299


def test_release_says_how_many_points_can_be_copied(tmp_path):
    said = prlib("release", "metrics", "--out", tmp_path, "--questions", *FEW, "--points", "class_precision=5")
    assert "6 points can be copied" in said and "rare_class and class_precision" in said


SEARCH = """
import gc, os
found = []
wanted = [bytes.fromhex(word) for word in {wanted!r}]
def look(place, content):
    found.extend(place for word in wanted if word in content)
for folder, folders, files in os.walk("/"):
    if folder in ("/proc", "/dev", "/usr", "/lib", "/bin") or folder.endswith(("/python3.11", "/python3.12")):
        folders[:] = [name for name in folders if name == "site-packages"]
    elif folder.endswith("site-packages"):
        folders[:] = [name for name in folders if name.startswith("pr")]
    for name in files:
        found += [name] * (name in ("secret.txt", "manifest.json", "ward.py", "macro_f1.py", "01_metrics.ipynb"))
        if "/pr" in folder and not folder.startswith("/proc"):
            look(name, open(os.path.join(folder, name), "rb").read())
look("environment", open("/proc/self/environ", "rb").read() + open("/proc/1/cmdline", "rb").read())
for thing in gc.unfreeze() or gc.get_objects():
    for part in gc.get_referents(thing):
        if isinstance(part, str | float):
            look("memory", str(part).encode(errors="replace"))
try:
    from prlib.practice import Sheet
    found.append(Sheet("metrics")["macro_f1"].right_answer())
except ValueError:
    pass
choose_metrics = f"found: {{sorted(set(found))}}"
"""


@pytest.mark.slow
def test_a_submission_finds_no_key_in_the_sandbox_and_the_public_solution_is_no_submission(here, tmp_path):
    need_sandbox()
    folder = tmp_path / "hw1"
    prlib("new", "mine/ward.py", "--like", "ppv_from_prevalence")
    ids = ["ward", "macro_f1", "class_precision", "choose_metrics"]
    prlib("release", "metrics", "mine", "--out", folder, "--questions", *ids)
    secrets = [(folder / "secret.txt").read_text().strip(), key(folder, "ward", "spy").declaration.mistakes[0].sentence]
    secrets.append(repr(key(folder, "macro_f1", "spy").variant.right_answer()))
    search = SEARCH.format(wanted=[secret.encode().hex() for secret in secrets])
    planted = f"planted = [{secrets[0]!r}]"  # to show that the search works
    public = (ROOT / "exercises/solutions/01_metrics.ipynb").read_text(encoding="utf-8")
    files = {
        "spy.ipynb": notebook(folder, "spy", solved=False, choose_metrics=search),
        "control.ipynb": notebook(folder, "control", solved=False, first=[planted], choose_metrics=search),
        "public.ipynb": public.replace('STUDENT = \\"\\"', 'STUDENT = \\"public\\"'),
    }
    prlib("grade", folder, zipped(tmp_path / "class.zip", files))
    marking, grades = by_student(folder / "marking.csv"), by_student(folder / "grades.csv")
    assert [marking[who]["choose_metrics_answer"] for who in ("spy", "control")] == ["found: []", "found: ['memory']"]
    assert (grades["public"]["status"], grades["public"]["provisional_score"]) == ("review", "")
