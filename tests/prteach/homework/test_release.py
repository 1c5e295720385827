"""Every sheet can be released and graded, and a released sheet gives nothing away."""

import json
from dataclasses import replace

import nbformat
import pytest

from prlib.practice import Sheet
from prlib.practice.bank import sheet_names
from prteach.homework import release
from prteach.homework.notebook import trial
from tests.prteach.homework.support import Refused, by_student, need_sandbox, notebook, prlib, zipped
from tests.support import run

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", sheet_names())
def test_every_sheet_is_released_and_graded(tmp_path, name):
    need_sandbox()
    folder = tmp_path / 'hw "1" \\ für $ie'
    prlib("release", name, "--out", folder)
    automatic = sum(question.points for question in Sheet(name) if question.kind != "text")
    manifest = json.loads((folder / "manifest.json").read_text())
    assert (manifest["format"], manifest["name"], list(manifest["points"])) == (
        1,
        folder.name,
        [q.id for q in Sheet(name)],
    )

    released = folder / f"{name}.ipynb"
    nbformat.validate(nbformat.read(released, as_version=4))
    assert {question.last_feedback.status for question in run(released).sheet} == {"unanswered"}
    blank = released.read_bytes().replace(b'STUDENT = \\"\\"', b'STUDENT = \\"bob\\"')
    prlib("grade", folder, zipped(tmp_path / "class.zip", {"ada.ipynb": notebook(folder, "ada"), "bob.ipynb": blank}))
    assert [row["score"] for row in by_student(folder / "grades.csv").values()] == [str(automatic), "0"]


@pytest.mark.parametrize("name", sheet_names())
def test_any_question_can_be_released_by_itself(name):
    whole = release.Assignment(None, "hw1", name, {}, {})
    for question in Sheet(name):
        variables = {"__name__": "__main__"}
        first, _, answer, *_ = trial(replace(whole, points={question.id: 1}), solved=True).cells
        exec(f"{first}\n{answer}", variables)
        own = Sheet(name, variables["STUDENT"], "hw1")[question.id]
        assert own.check(variables[question.id]).status in ("correct", "manual"), question.id


def test_homework_shows_no_solution_and_confirms_only_the_form_of_a_choice(capsys):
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
    monkeypatch.setattr(release, "trial", lambda assignment, _: trial(assignment, solved))
    with pytest.raises(Refused, match=cause):
        prlib("release", "metrics", "--questions", "macro_f1", "--out", tmp_path / "hw1")
    assert not list(tmp_path.iterdir())
