import shutil
from pathlib import Path

import pytest

from tests.prteach.support import LOGINS, QUESTIONS, canvas_gradebook, need_sandbox, notebook, prlib, save, zipped


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """A graded Canvas class: ada, 007, dev and finn are graded, cleo is under review, and eve is missing."""
    need_sandbox()
    home = tmp_path_factory.mktemp("canvas")
    folder = home / "hw1"
    prlib("release", "metrics", "--out", folder, "--questions", ",".join(QUESTIONS))
    files = {
        "testada_101_501_hw1.ipynb": notebook(folder, "ada"),
        "van_test_LATE_102_502_my_2_hw.ipynb": notebook(folder, "007", macro_f1="macro_f1 = 0.999"),
        "testcleo_103_503_hw1.ipynb": notebook(folder, "clo"),
        "testdev_104_504_hw1.ipynb": notebook(folder, "dev", choose_metrics="choose_metrics = ..."),
        "testfinn_106_506_hw1.ipynb": notebook(folder, "finn", solved=False),
    }
    (home / "class").mkdir()
    for name, content in files.items():
        (home / "class" / name).write_bytes(content)
    gradebook = canvas_gradebook(LOGINS)
    gradebook[-1][6] = "EX"
    prlib("grade", folder, zipped(home / "class.zip", files), "--roster", save(home / "gradebook.csv", gradebook))
    return home


@pytest.fixture
def hw(template, tmp_path, monkeypatch):
    """A copy of that class's folder, as `hw1` in the working folder."""
    shutil.copytree(template, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Path("hw1")


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
