"""The limits hold with any bubblewrap, and a busy machine costs no point."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from prteach.running import sandbox as module
from prteach.running.execution import Step, execute
from prteach.running.limits import Limits
from prteach.running.sandbox import Sandbox
from tests.prteach.support import need_sandbox

pytestmark = pytest.mark.slow

# The options in the manual page of bubblewrap 0.6 that we have any use for. It has no --size and no --disable-userns.
OLD = "unshare-all unshare-user uid gid cap-drop die-with-parent new-session proc dev tmpfs ro-bind symlink remount-ro"
OLD += " chdir seccomp"


def notes(cells, **limits):
    homework = {"sheet": "", "questions": {}, "harnesses": {}}
    run = execute(
        [Step("it", {"source": cell}) for cell in cells], homework, Sandbox(Limits(**limits)), threading.Event()
    )
    assert not run.broken
    return run.notes


def stand_in(folder, monkeypatch, script):
    (folder / "bwrap").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture(params=["this", "0.6"])
def bubblewrap(request, tmp_path, monkeypatch):
    need_sandbox()
    if request.param == "0.6":
        known = "|".join(f"--{option}" for option in OLD.split())
        script = f"""
            for word in "$@"; do case $word in
                --help) echo "{known}"; exit;; --) break;; {known}) ;; --*) echo "Unknown option $word" >&2; exit 1;;
            esac; done
            exec {shutil.which("bwrap")} "$@"
        """
        stand_in(tmp_path, monkeypatch, script)
    Sandbox(Limits()).require([])


FILL = "import time\nfor k in range({}): open(f'{}/{{k}}', 'wb').write(bytes(10**6))\ntime.sleep(0.5)"


@pytest.mark.parametrize("folder", ["/tmp", "/dev/shm"])
def test_files_count_as_memory(bubblewrap, folder):
    assert notes([FILL.format(380, folder)], memory_mb=400, disk_mb=1000)[0] in (
        "it needed more than 400 MB of memory",
        "it raised OSError",
    )


def test_files_count_against_the_disk(bubblewrap):
    assert notes([FILL.format(5, "/tmp")], disk_mb=10) == []
    assert notes([FILL.format(50, "/tmp")], disk_mb=10)[0] in ("it wrote more than 10 MB", "it raised OSError")


def test_there_is_no_other_place_to_keep_things(bubblewrap):
    libc = "import ctypes; libc = ctypes.CDLL(None)\n"
    refused = [f"{libc}assert libc.unshare(0x10000000) == -1", f"{libc}assert libc.shmget(0, 4096, 0o1600) == -1"]
    refused.append("import os\nassert not any(os.access(place, os.W_OK) for place in ('/', '/dev', '/usr/lib'))")
    ordinary = "import threading, subprocess; threading.Thread().start(); subprocess.run(['true'], check=True)"
    assert notes([*refused, ordinary, "import os; os.memfd_create('x')"]) == ["it raised OSError"]


def test_load_never_costs_a_point():
    """Six busy processes share one core with a cell that needs a third of its time limit."""
    need_sandbox()
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True) for _ in range(6)]
    work = "import time\nend = time.process_time() + 0.4\nwhile time.process_time() < end: pass"
    try:
        assert notes([work], cell_seconds=1.2) == []
    finally:
        os.sched_setaffinity(0, cores)
        for process in busy:
            process.kill(), process.wait()
    assert notes(["import time; time.sleep(60)"], cell_seconds=1.2) == ["it ran for more than 1.2 s"]


@pytest.mark.parametrize(("cell", "is_lasting"), [("import time; time.sleep(60)", False), ("while True: pass", True)])
def test_a_cell_that_only_waited_too_long_gets_another_try(cell, is_lasting):
    need_sandbox()
    homework = {"sheet": "", "questions": {}, "harnesses": {}}
    run = execute([Step("it", {"source": cell})], homework, Sandbox(Limits(cell_seconds=1.5)), threading.Event())
    assert (run.notes, run.is_lasting) == (["it ran for more than 1.5 s"], is_lasting)


def test_a_notebook_that_gets_no_time_is_neither_scored_nor_remembered():
    need_sandbox()
    steps = [Step("it", {"source": "import os, signal; os.kill(os.getpid(), signal.SIGSTOP)"})]
    run = execute(
        steps, {"sheet": "", "questions": {}, "harnesses": {}}, Sandbox(Limits(total_seconds=3)), threading.Event()
    )
    assert "got no time from this machine" in run.broken and not run.is_lasting


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is Linux's")
@pytest.mark.parametrize("said", ["bwrap: setting up uid map: Permission denied", "bwrap: something else"])
def test_on_ubuntu_24_04_the_message_has_the_remedy(tmp_path, monkeypatch, said):
    stand_in(tmp_path, monkeypatch, f"echo '{said}' >&2; exit 1")
    (tmp_path / "setting").write_text("1\n")
    monkeypatch.setattr(module, "_APPARMOR", tmp_path / "setting" if "else" in said else Path("/none"))
    with pytest.raises(ValueError, match="Nothing was run") as refusal:
        Sandbox(Limits()).require([])
    assert f'profile bwrap "{tmp_path}/bwrap" flags=(unconfined) {{ userns, }}' in str(refusal.value)
    assert str(refusal.value).endswith("sudo apparmor_parser -r /etc/apparmor.d/bwrap")
