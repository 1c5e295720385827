"""Every sheet can be released and graded, and releasing again keeps what was chosen."""

import json
import os
import shlex
import subprocess
import sys

import nbformat
import pytest

from prlib.cli import main
from prlib.practice import Sheet
from prlib.practice.bank import sheet_names
from prteach.homework.assignment import Assignment
from prteach.homework.notebook import HomeworkNotebook
from prteach.homework.proof import prove
from tests.prteach.support import Refused, by_student, fails, need_sandbox, notebook, opened, prlib, zipped
from tests.support import PINNED, run


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--open"]], ids=["sealed", "open"])
@pytest.mark.parametrize("name", sheet_names())
def test_every_sheet_is_released_and_graded(tmp_path, name, options):
    need_sandbox()
    folder = tmp_path / 'hw "1" \\ für $ie'
    prlib("release", name, "--out", folder, *options)
    automatic = sum(question.points for question in Sheet(name) if question.kind != "text")
    stored = manifest(folder)
    assert (stored["format"], stored["name"], list(stored["points"])) == (2, folder.name, [q.id for q in Sheet(name)])

    released = folder / f"{name}.ipynb"
    assert list(folder.glob("*.ipynb")) == [released] and released.stat().st_size < 1_000_000
    nbformat.validate(nbformat.read(released, as_version=4))
    assert {question.last_feedback.status for question in run(released).sheet} == {"unanswered"}
    blank = released.read_bytes().replace(b'STUDENT = \\"\\"', b'STUDENT = \\"bob\\"')
    prlib("solve", folder, "--student", "Ada", "--out", tmp_path / "ada.ipynb")
    nbformat.validate(nbformat.read(tmp_path / "ada.ipynb", as_version=4))
    files = {"ada.ipynb": (tmp_path / "ada.ipynb").read_bytes(), "bob.ipynb": blank}
    prlib("grade", folder, zipped(tmp_path / "class.zip", files))
    assert [row["score"] for row in by_student(folder / "grades.csv").values()] == [str(automatic), "0"]


@pytest.mark.slow
@pytest.mark.parametrize("secret", ["", "a secret"], ids=["open", "sealed"])
@pytest.mark.parametrize("name", sheet_names())
def test_any_question_can_be_released_by_itself(tmp_path, name, secret):
    for id in Sheet(name).contents.known:
        book = HomeworkNotebook(Assignment(tmp_path, "hw1", name, {id: 1}, {}, {id: 2}, secret=secret))
        prove(book)
        variables = opened(book.file("ada", solved=True))
        assert variables["sheet"][id].check(variables[id]).status in ("correct", "manual")


def test_open_homework_shows_no_solution_and_confirms_only_the_form_of_a_choice(capsys):
    sheet = Sheet("metrics", "ada", "hw1", homework={"rare_class": 2.5, "macro_f1": 1})
    assert len({sheet["rare_class"].check(key) for key in "abcd"}) == 1
    assert "not an option" in sheet["rare_class"].check("z").message
    sheet["macro_f1"].solution()
    assert capsys.readouterr().out == "Homework shows no solutions. Try `.hint()`.\n"
    assert [(q.id, q.points) for q in sheet] == [("rare_class", 2.5), ("macro_f1", 1)]


def test_homework_without_an_id_warns_at_each_question(capsys):
    Sheet("metrics", "", "hw1", homework={"macro_f1": 1})["macro_f1"].show()
    assert "not your numbers yet" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["metric"], "sheets are .*metrics"),
        (["metrics", "--questions", "f1"], "no question 'f1'. It has count_outcomes"),
        (["metrics", "--points", "macro_f1=lots"], "give a number"),
        (["metrics", "--points", "macro_f1=0"], "more than 0"),
        (["metrics", "--questions", "rare_class", "--points", "macro_f1=2"], "not among the released"),
    ],
)
def test_bad_options_write_nothing(tmp_path, arguments, cause):
    with pytest.raises(Refused, match=cause):
        prlib("release", *arguments, "--out", tmp_path / "hw1")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("solved", "cause"), [(False, "does not earn every point"), (True, "blank notebook")])
def test_release_fails_if_its_proof_does(tmp_path, monkeypatch, solved, cause):
    cells = HomeworkNotebook.cells
    monkeypatch.setattr(HomeworkNotebook, "cells", lambda book, student, _: cells(book, student, solved))
    fails(cause, "release", "metrics", "--questions", "rare_class", "--out", tmp_path / "hw1")
    assert not list(tmp_path.iterdir())


def test_releasing_again_keeps_the_questions_the_points_and_the_secret(tmp_path):
    prlib(
        "release",
        "metrics",
        "--out",
        tmp_path,
        "--questions",
        "count_outcomes",
        "rare_class",
        "--points",
        "rare_class=4",
    )
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    for sources in (["metrics"], []):
        prlib("release", *sources, "--out", tmp_path)
        assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before

    prompt = opened(notebook(tmp_path, "ada"))["sheet"]["count_outcomes"].prompt
    more = ["count_outcomes", "rare_class", "screening_test", "cost_threshold"]
    assert "Added: screening_test and cost_threshold" in prlib(
        "release", "metrics", "--out", tmp_path, "--questions", *more
    )
    assert manifest(tmp_path)["points"] == dict(zip(more, [1, 4, 2, 1], strict=True))
    assert opened(notebook(tmp_path, "ada"))["sheet"]["count_outcomes"].prompt == prompt
    fails("is sealed", "release", "metrics", "--open", "--out", tmp_path)


def test_each_folder_gets_a_secret_of_its_own(tmp_path):
    for name in "ab":
        main(["release", "metrics", "--questions", "rare_class", "--name", "hw1", "--out", str(tmp_path / name)])
    assert len({(tmp_path / name / "secret.txt").read_text() for name in "ab"}) == 2


def test_an_open_folder_stays_open(tmp_path):
    prlib("release", "metrics", "--open", "--out", tmp_path, "--questions", "macro_f1")
    assert "It is open." in prlib("release", "metrics", "--out", tmp_path) and not (tmp_path / "secret.txt").exists()


def test_another_sheet_leaves_one_notebook_to_post(tmp_path):
    prlib("release", "metrics", "--out", tmp_path, "--questions", "rare_class")
    prlib("release", "svm", "--out", tmp_path, "--questions", "hinge_loss")
    assert [path.name for path in tmp_path.glob("*.ipynb")] == ["svm.ipynb"] and list(
        tmp_path.glob("history/metrics-*")
    )


@pytest.mark.parametrize("secret", [None, "another\n"])
def test_a_lost_secret_is_never_replaced(tmp_path, secret):
    prlib("release", "metrics", "--out", tmp_path, "--questions", "rare_class")
    (tmp_path / "secret.txt").write_text(secret) if secret else (tmp_path / "secret.txt").unlink()
    fails("secret.txt .* Restore it", "release", "metrics", "--out", tmp_path)


@pytest.mark.parametrize("name", ["Week 3", "it's $HOME; (1)", "-x"])
def test_printed_commands_run_when_pasted(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    said = prlib("release", "metrics", f"--out={name}", "--questions", "rare_class")
    words = shlex.split(said.splitlines()[-1].removeprefix("Then: "))
    assert words[:2] == ["prlib", "grade"] and words[2][0] != "-" and (tmp_path / words[2]).samefile(tmp_path / name)


def test_solve_overwrites_only_its_own_notebook_and_never_beside_the_one_to_post(tmp_path):
    folder, out = tmp_path / "hw1", tmp_path / "worked.ipynb"
    prlib("release", "metrics", "--out", folder, "--questions", "rare_class")
    fails("nobody posts a key", "solve", folder, "--student", "ada", "--out", folder / "ada.ipynb")
    for student in ("ada", 'b"ob'):
        prlib("solve", folder, "--student", student, "--out", out)
    assert opened(out.read_bytes())["STUDENT"] == 'b"ob' and "The answer is" in out.read_text()
    out.write_text(out.read_text().replace("Worked solution", "My notes"))
    fails("exists", "solve", folder, "--student", "ada", "--out", out)


@pytest.mark.slow
def test_only_grade_needs_anything_of_linux(tmp_path):
    """These are the modules that Windows lacks, or that only the sandbox's watch needs."""
    code = f"""
import shutil, sys
sys.modules |= dict.fromkeys(["resource", "fcntl", "pwd", "grp", "termios", "psutil", "prteach.running.sandbox"])
from prlib.cli import main
shutil.copytree({str(PINNED / "assignment_format_1")!r}, "old")
for command in ["new mine/q.py --like hinge_loss", "try mine", "release mine --out hw", "export old", "term old",
                "solve hw --student ada --out a.ipynb", "extend hw --student ada --until 2027-01-15"]:
    main(command.split())
"""
    environment = os.environ | {"PATH": "", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 and (tmp_path / "a.ipynb").exists(), done.stderr


def test_what_the_lecturer_added_to_the_notebook_stays(tmp_path):
    prlib("release", "metrics", "--out", tmp_path, "--questions", "rare_class", "class_precision")
    book = nbformat.read(tmp_path / "metrics.ipynb", as_version=4)
    book.cells[0].source += "\n\nDue on Friday."
    book.cells.insert(8, nbformat.v4.new_markdown_cell("Use a loop here."))
    book.cells.insert(0, nbformat.v4.new_markdown_cell("Welcome."))
    nbformat.write(book, tmp_path / "metrics.ipynb")
    for _ in range(2):
        prlib(
            "release",
            "metrics",
            "--out",
            tmp_path,
            "--questions",
            "pair_auc",
            "rare_class",
            "class_precision",
            "--points",
            "rare_class=2",
        )
    nbformat.validate(book := nbformat.read(tmp_path / "metrics.ipynb", as_version=4))
    sources = [cell.source for cell in book.cells]
    assert sources[0] == "Welcome." and sources[1].endswith("Due on Friday.") and len(sources) == 19
    assert sources[sources.index("Use a loop here.") - 1].startswith("## 3. Code: the precision")
