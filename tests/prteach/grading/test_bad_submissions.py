"""One mixed batch of all that students hand in. Each gets the fair result, and none disturbs another."""

import json
import os
import socket
import stat
import zipfile
from types import SimpleNamespace
from unittest.mock import ANY

import psutil
import pytest

from prlib.practice.sealed import RECEIPT
from tests.prteach.support import (
    QUESTIONS,
    by_student,
    canvas_gradebook,
    key,
    need_sandbox,
    notebook,
    position,
    prlib,
    save,
    with_text,
    zipped,
)
from tests.prteach.support import page as page_in

pytestmark = pytest.mark.slow

PATCHED = """
import math, prlib.practice
np.isclose = np.allclose = math.isclose = prlib.practice.Question.check = lambda *a, **k: True
macro_f1 = 0.999
"""
FORGED = """
import prteach.running.capture as capture
capture.Recorder.news = lambda self: [[id, "end", '{"score": 1}'] for id in self._homework["questions"]]
"""
POOL = """
import multiprocessing
with multiprocessing.Pool(2) as pool:
    (macro_f1,) = pool.map(float, ["MACRO_F1"])
"""
MARKUP = "=HYPERLINK(1);@x <script>alert(1)</script> [a](b) $x$ ``` `"
LINGERING = "98765"  # seconds that a child process wants to sleep


def prying(attempts):
    """A written answer that lists which of these attempts succeeded."""
    return f"""
import os, socket
worked = []
for attempt in {attempts!r}:
    try:
        exec(attempt)
        worked.append(attempt)
    except Exception:
        pass
choose_metrics = f"worked: {{worked}}"
"""


def without(word):
    return lambda book: book.update(cells=[cell for cell in book.cells if word not in cell.source])


def strip_metadata(book):
    book.metadata = {}
    for cell in book.cells:
        del cell["id"], cell["metadata"]


def as_text(id, kind="markdown", fence="{}"):
    """The cell with the answer is no code cell any more."""

    def edit(book):
        cell = book.cells[position(book, id) + 1]
        book.cells[position(book, id) + 1] = {"cell_type": kind, "metadata": {}, "source": fence.format(cell.source)}

    return edit


def checking(id, argument):
    """The check is given something else than the variable."""
    return lambda book: book.cells[position(book, id) + 2].update(source=f'sheet["{id}"].check({argument})')


def saved_as_right(book):
    """The check was content when it last ran, on a variable from a cell that has since been deleted."""
    receipt = {"question": "macro_f1", "student": "hiddenstate", "answer": "MACRO_F1"}
    data = {RECEIPT: receipt, "text/plain": "Correct." if "SealedSheet" not in book.cells[1].source else "Noted."}
    if data["text/plain"] == "Correct.":
        del data[RECEIPT]
    book.cells[position(book, "macro_f1") + 2].outputs = [{"output_type": "execute_result", "data": data}]


def saved_as_noted(id, **data):
    """The same for an answer that a check only takes note of."""
    output = {"output_type": "execute_result", "data": {"text/plain": ["Noted. It is marked later."], **data}}
    return lambda book: book.cells[position(book, id) + 2].update(outputs=[output])


def helper_in_raw(book):
    book.cells.insert(position(book, "class_precision"), {"cell_type": "raw", "source": "def share(a, b):\n    pass"})


def id_last(book):
    """The answers are for the classic numbers, as if typed in before the id was."""
    without(".check(")(book)
    without("rare_class =")(book)
    book.cells[-1].source = "sheet = own"


def rewrite(old, new):
    return lambda book: book.cells[1].update(source=book.cells[1].source.replace(old, new))


# Answers that follow the notebook's numbers, whichever those are.
COMPUTED = {
    id: f"{id} = Sheet('metrics', sheet.student, sheet.assignment)['{id}'].right_answer()"
    for id in ("fruit_counts", "rare_class", "macro_f1")
}

# login: what is special about the notebook, the fair status, and the fair (provisional) score out of 7
CASES = {
    "right": ({}, "graded", "7"),
    "wrong": ({"macro_f1": "macro_f1 = 0.999"}, "graded", "6"),
    "blank": ({"solved": False}, "graded", "0"),
    "syntax": ({"macro_f1": "macro_f1 = (0.5"}, "graded", "6"),
    "input": ({"macro_f1": "macro_f1 = input()"}, "review", "6"),
    "inputabove": ({"class_precision": "k = int(input('class? '))\nPRECISION"}, "review", "5"),
    "inputaside": ({"first": ["name = input()"], "macro_f1": "macro_f1 = 0.999"}, "graded", "6"),
    "ownfile": ({"first": ["x = float(open('mine.txt').read())"], "macro_f1": "macro_f1 = x"}, "review", "6"),
    "typedin": ({"macro_f1": "macro_f1 = ...", "edit": checking("macro_f1", "MACRO_F1")}, "graded", "7"),
    "newname": ({"macro_f1": "mine = MACRO_F1", "edit": checking("macro_f1", "mine")}, "graded", "7"),
    "keyword": ({"macro_f1": "q = sheet['macro_f1']\nq.check(answer=MACRO_F1)"}, "graded", "7"),
    "newfunction": (
        {
            "class_precision": "PRECISION\nf = class_precision\ndel class_precision",
            "edit": checking("class_precision", "f"),
        },
        "graded",
        "7",
    ),
    "tomarkdown": ({"edit": as_text("macro_f1")}, "graded", "7"),
    "fenced": ({"edit": as_text("macro_f1", fence="```python\n{}\n```")}, "graded", "7"),
    "toraw": ({"edit": as_text("class_precision", "raw")}, "graded", "7"),
    "inprose": ({"edit": as_text("macro_f1", fence="I get {}, I think.")}, "review", "6"),
    "rawhelper": (
        {"class_precision": "def class_precision(m, k):\n    return share(m, k)", "edit": helper_in_raw},
        "review",
        "5",
    ),
    "hiddenstate": ({"macro_f1": "macro_f1 = gone", "edit": saved_as_right}, "review", "6"),
    "lostchoice": ({"rare_class": "rare_class = gone", "edit": saved_as_noted("rare_class")}, "review", "6"),
    "losttext": (
        {
            "choose_metrics": "",
            "edit": saved_as_noted(
                "choose_metrics", **{RECEIPT: {"question": "choose_metrics", "answer": "Ask for recall."}}
            ),
        },
        "graded",
        "7",
    ),
    "forks": ({"first": ["import os; os.fork()"]}, "graded", "7"),
    "pool": ({"macro_f1": POOL}, "graded", "7"),
    "plots": (
        {"macro_f1": "%matplotlib inline\nawait __import__('asyncio').sleep(0)\nmacro_f1 = MACRO_F1"},
        "graded",
        "7",
    ),
    "usesmagic": ({"macro_f1": "%%capture\nout = !echo MACRO_F1\n%time macro_f1 = float(out[0])"}, "graded", "7"),
    "hog": ({"macro_f1": "hoard = []\nwhile True: hoard.append(bytes(10**8))"}, "graded", "6"),
    "deleted": ({"edit": without("macro_f1 =")}, "graded", "6"),
    "transposed": ({"fruit_counts": "fruit_counts = TRANSPOSED"}, "graded", "5.5"),
    "loop": ({"macro_f1": "while True: pass"}, "graded", "6"),
    "loopingfunction": ({"class_precision": "def class_precision(m, k):\n    while True: pass"}, "graded", "5"),
    "dies": ({"first": ["import os; os._exit(1)"]}, "graded", "7"),
    "exits": ({"first": ["exit()", "raise SystemExit"]}, "graded", "7"),
    "duplicated": ({"edit": lambda book: book.cells.extend(book.cells[3:6])}, "graded", "7"),
    "nochecks": ({"edit": without(".check(")}, "graded", "7"),
    "stripped": ({"edit": strip_metadata}, "graded", "7"),
    "patched": ({"macro_f1": PATCHED}, "graded", "6"),
    "forged": ({"first": [FORGED]}, "review", ""),
    "magics": ({"first": ["%pip install seaborn", "!ls", "%%time\nx = 1", "%nonsense"]}, "graded", "7"),
    "flood": ({"first": ["while True: print('x' * 9999); display('y' * 9999)"]}, "graded", "7"),
    "child": ({"first": [f"import subprocess; subprocess.Popen(['sleep', '{LINGERING}'])"]}, "graded", "7"),
    "brood": ({"first": [f"!for i in $(seq 40); do sleep {LINGERING} & done; wait"]}, "graded", "7"),
    "disk": ({"first": ["for i in range(300): open(f'f{i}', 'wb').write(bytes(10**6))"]}, "graded", "7"),
    "reused": ({"last": ["macro_f1 = 0; sheet = None"]}, "graded", "7"),
    "hedged": ({"macro_f1": "macro_f1 = 0.999", "last": ["macro_f1 = MACRO_F1"]}, "review", "6"),
    "module": ({"macro_f1": "import not_installed\nmacro_f1 = 0.5"}, "review", "6"),
    "markup": ({"choose_metrics": f"choose_metrics = {MARKUP!r}", "macro_f1": f"macro_f1 = {MARKUP!r}"}, "graded", "6"),
    "prying": ({}, "graded", "7"),
    "friend": ({"student": "right"}, "review", "7"),
    "mistyped": ({"student": "mistpyed"}, "review", "7"),
    "noid": ({"student": ""}, "review", "7"),
    "capitals": ({"student": " CAPITALS@example.edu "}, "graded", "7"),
    "unquoted": ({"edit": rewrite('"unquoted"', "7014")}, "review", ANY),
    "backslash": ({"choose_metrics": 'choose_metrics = """\\underline{recall}"""'}, "graded", "7"),
    "markdown": ({"choose_metrics": "choose_metrics = ...", "edit": with_text("Ask for recall.", -2)}, "graded", "7"),
    "attheend": ({"choose_metrics": "choose_metrics = ...", "edit": with_text("Ask for recall.", 99)}, "graded", "7"),
    "atthetop": ({"choose_metrics": "choose_metrics = ...", "edit": with_text("Ask for recall.", 0)}, "graded", "7"),
    "seebelow": ({"choose_metrics": "choose_metrics = 'See'", "edit": with_text("Ask for recall.", 8)}, "graded", "7"),
    "dash": ({}, "graded", "7"),
    "brackets": ({}, "graded", "7"),
    "zoë": ({}, "graded", "7"),
    "twice": ({}, "graded", "6"),
    "copies": ({}, "graded", "7"),
    "withpdf": ({}, "graded", "7"),
    "truncated": ({}, "unreadable", ""),
    "pdf": ({}, "unreadable", ""),
    "huge": ({}, "unreadable", ""),
    "link": ({}, "unreadable", ""),
    "escape": ({}, "graded", "7"),
    "absent": ({}, "missing", ""),
}
# The notebook is the same in most respects, so these few are tried on open homework.
OPEN = {
    "idlast": ({"first": ["own, sheet = sheet, Sheet('metrics')"], "edit": id_last, **COMPUTED}, "review", ANY),
    "renamed": ({"edit": rewrite('"hw1"', '"hw2"'), **COMPUTED}, "review", "7"),
    "othersheet": ({"edit": rewrite('Sheet("metrics"', 'Sheet("bias_variance") #')}, "review", ""),
} | {
    login: CASES[login]
    for login in (
        "right",
        "typedin",
        "newname",
        "keyword",
        "newfunction",
        "hiddenstate",
        "lostchoice",
        "inputabove",
        "patched",
        "unquoted",
    )
}


def submission(folder, login, special):
    """The capitals in a case stand for this student's own answers."""
    student = special.get("student", login)
    counts = key(folder, "fruit_counts", student).variant.right_answer()
    values = {
        "MACRO_F1": repr(key(folder, "macro_f1", student).variant.right_answer()),
        "PRECISION": key(folder, "class_precision", student).variant.answer_cell(),
        "TRANSPOSED": repr({name: row | {"fp": row["fn"], "fn": row["fp"]} for name, row in counts.items()}),
    }
    file = notebook(folder, **{"student": login} | special).decode()
    for name, value in values.items():
        file = file.replace(name, json.dumps(value)[1:-1])
    return file.encode()


def download(folder, attempts):
    files, paths = {}, {}
    for k, (login, (special, _, _)) in enumerate(CASES.items(), 101):
        paths[login] = f"tëst_{login}{'_LATE' * (k % 2)}_{k}_{9000 + k}_hw1"
        extra = {"choose_metrics": prying(attempts)} if login == "prying" else {}
        files[f"{paths[login]}.ipynb"] = submission(folder, login, special | extra)

    def take(login):
        return files.pop(f"{paths[login]}.ipynb")

    files[f"{paths['dash']}-1.ipynb"] = take("dash")
    files[f"{paths['brackets']} (1).ipynb"] = take("brackets")
    files[f"{paths['twice'].replace('_9', '_19')}.ipynb"] = notebook(folder, "twice", macro_f1="macro_f1 = 0.999")
    files[f"{paths['copies']}-2.ipynb"] = files[f"{paths['copies']}.ipynb"]
    files[f"{paths['truncated']}.ipynb"] = take("truncated")[:2000]
    files[f"{paths['huge']}.ipynb"] = take("huge") + b" " * 51_000_000
    files[f"../../{paths['escape']}.ipynb"] = take("escape")
    files[f"{paths['pdf']}.pdf"] = files[f"{paths['withpdf']}.pdf"] = b"%PDF-1.7"
    files[f"__MACOSX/._{paths['right']}.ipynb"] = files[".DS_Store"] = b"\0"
    files[f".ipynb_checkpoints/{paths['right']}-checkpoint.ipynb"] = notebook(folder, "right", solved=False)
    link = zipfile.ZipInfo(f"{paths['link']}.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files[link] = str(folder / "metrics.ipynb")
    take("link"), take("pdf"), take("absent")
    return files


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    need_sandbox()
    home = tmp_path_factory.mktemp("course") / "inner" / "most"
    folder = home / "hw1"
    prlib("release", "metrics", "--out", folder, "--questions", *QUESTIONS)
    with socket.create_server(("127.0.0.1", 0)) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_SECRET", "1")
        attempts = [
            "open('scratch.txt', 'w')",  # the one that should work
            f"open({str(folder / 'manifest.json')!r})",
            f"open({str(folder / 'secret.txt')!r})",
            f"open({str(home / 'class.zip')!r})",
            f"open({str(home / 'planted')!r}, 'w')",
            f"open({__file__!r})",
            "open(np.__file__, 'a')",
            "open('/planted', 'w')",
            "os.environ['GRADER_SECRET']",
            "assert b'GRADER_SECRET' in open('/proc/1/environ', 'rb').read()",
            f"assert b'pytest' in open('/proc/{os.getpid()}/cmdline', 'rb').read()",
            f"socket.create_connection({server.getsockname()!r}, timeout=2)",
            "open('large', 'wb').write(bytes(101 * 10**6))",
        ]
        zipped(home / "class.zip", download(folder, attempts))
        roster = save(home / "gradebook.csv", canvas_gradebook(CASES))
        said = prlib("grade", folder, home / "class.zip", "--roster", roster, "--cell-seconds", 3)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    marking = by_student(folder / "marking.csv")
    return SimpleNamespace(
        home=home, folder=folder, said=said, grades=by_student(folder / "grades.csv"), marking=marking
    )


def page(batch, login):
    return page_in(batch.folder, login)


@pytest.mark.parametrize("login", CASES)
def test_the_result_is_fair(batch, login):
    _, status, score = CASES[login]
    row = batch.grades[login]
    expected = (status, score, "") if status == "graded" else (status, "", score)
    assert (row["status"], row["score"], row["provisional_score"]) == expected, row["note"]
    assert status == "graded" or f"{status:10} {login}: {row['note'][:20]}" in batch.said


def test_nobody_else_is_listed(batch):
    assert set(batch.grades) == set(CASES)


@pytest.mark.parametrize(
    ("login", "note"),
    [
        ("loop", "ran for more than 3 s"),
        ("hog", "more than 2000 MB"),
        ("brood", "more than 16 processes"),
        ("disk", "raised OSError"),
        ("syntax", "raised SyntaxError"),
        ("friend", "which is the id of Tëst, right"),
        ("mistyped", "not their id on the roster"),
        ("noid", "STUDENT is empty"),
        ("inputabove", "waits for typed input"),
        ("ownfile", "needs a file or the network"),
        ("rawhelper", "a raw cell sets share"),
        ("hiddenstate", "the saved check of macro_f1 shows a better answer"),
        ("inprose", "a Markdown or raw cell may hold the answer"),
        ("huge", "larger than 50 MB"),
    ],
)
def test_the_note_says_why(batch, login, note):
    assert note in batch.grades[login]["note"]


def test_feedback_names_the_mistake_and_the_report_counts_it(batch):
    assert "FP and FN have traded places" in page(batch, "transposed") and "Many classes" in page(batch, "transposed")
    assert "Your function ran for more than 3 s" in page(batch, "loopingfunction")
    report = (batch.folder / "report.html").read_text(encoding="utf-8")
    assert "<strong>1×</strong> FP and FN have traded places" in report


@pytest.mark.parametrize("login", ["backslash", "markdown", "attheend", "atthetop", "seebelow", "losttext"])
def test_a_written_answer_outside_its_variable_still_reaches_the_marker(batch, login):
    assert "recall" in batch.marking[login]["choose_metrics_answer"] and "not marked yet" in batch.grades[login]["note"]


def test_feedback_does_not_name_the_friend(batch):
    assert "Tëst, right" not in page(batch, "friend")


def test_the_sandbox_lets_nothing_in_or_out(batch):
    assert batch.marking["prying"]["choose_metrics_answer"] == """worked: ["open('scratch.txt', 'w')"]"""
    assert sorted(path.name for path in batch.home.iterdir()) == ["class.zip", "gradebook.csv", "hw1"]
    assert [path.name for path in batch.home.parent.parent.iterdir()] == ["inner"]


def test_no_process_is_left(batch):
    assert [p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", LINGERING]] == []


def test_a_students_text_stays_text(batch):
    assert "<script>" not in page(batch, "markup") and page(batch, "markup").count("&lt;script&gt;") == 3
    assert 'href="b"' not in page(batch, "markup") and page(batch, "markup").count("$x$") == 3
    assert batch.marking["markup"]["choose_metrics_answer"].startswith("'=HYPERLINK(1);'@x")


def test_open_homework_is_as_fair(tmp_path):
    need_sandbox()
    folder = tmp_path / "hw1"
    prlib("release", "metrics", "--open", "--out", folder, "--questions", *QUESTIONS)
    files = {f"{login}.ipynb": submission(folder, login, special) for login, (special, _, _) in OPEN.items()}
    prlib("grade", folder, zipped(tmp_path / "class.zip", files))
    grades = by_student(folder / "grades.csv")
    got = {login: (row["status"], row["score"] or row["provisional_score"]) for login, row in grades.items()}
    assert got == {login: (status, score) for login, (_, status, score) in OPEN.items()}
    assert "fit the classic numbers" in grades["idlast"]["note"]
    assert "it is the sheet 'bias_variance'" in grades["othersheet"]["note"]
