"""The command that starts the runner: inside bubblewrap, or bare."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import prlib
import prteach
from prlib.course import QUESTIONS
from prteach.homework.limits import Limits

_PACKAGE = Path(prlib.__file__).resolve().parent
COURSE_CODE = [_PACKAGE, Path(prteach.__file__).resolve().parent, QUESTIONS]
_LIBRARIES = [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
# If it can, nbclient loads an optional URL checker that takes longer to import than a submission takes to run.
_START = "import sys; sys.modules['rfc3987_syntax'] = None; from prteach.homework.runner import main; main()"
RUNNER = [sys.executable, "-P", "-c", _START]

_WAY_OUT = (
    "Nothing was run. On Linux, install bubblewrap 0.8 or newer (apt install bubblewrap), and allow it to make user "
    "namespaces. On Windows use WSL2, and on macOS a Linux virtual machine. If you trust every submission with all "
    "your files, --no-sandbox runs them as they are."
)


def environment(home: str, runtime: str) -> dict[str, str]:
    """All the environment that a submission gets."""
    return {
        "HOME": home,
        "TMPDIR": home,
        "XDG_RUNTIME_DIR": runtime,
        "PATH": "/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "PYTHONPATH": os.pathsep.join([str(_PACKAGE.parent), *_LIBRARIES]),
        "PYTHONHASHSEED": "0",
        "PIP_NO_INDEX": "1",  # `%pip install` gives up at once
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",  # idle arenas would count against the memory limit
    }


def _visible() -> list[Path]:
    """What Python needs. Of a virtual environment that is its libraries, since it may share a folder with marks."""
    python = Path(sys.executable).resolve()
    prefixes = ["/", "/usr", sys.prefix, sys.base_prefix, str(python.parent.parent)]
    paths = [Path(prefix, name) for prefix in prefixes for name in ("lib", "lib64")]
    paths += map(Path, ["/bin", "/usr/bin", "/etc/ld.so.cache", f"{sys.prefix}/pyvenv.cfg", *_LIBRARIES])
    paths = [path for path in dict.fromkeys([*paths, python, *COURSE_CODE]) if path.exists()]
    return [path for path in paths if not any(other in path.parents for other in paths)]


def bubblewrap(limits: Limits) -> list[str]:
    """The words to put before a command. It gets no network, no other process, and nothing of the host to write to."""
    words = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--unshare-user", "--disable-userns"]
    words += ["--uid", "1000", "--gid", "1000", "--cap-drop", "ALL", "--die-with-parent", "--new-session"]
    words += ["--proc", "/proc", "--dev", "/dev"]
    # The runner has a space of its own, so that a full disk cannot keep the answers from getting out.
    for folder, size in {"/tmp": limits.disk_mb, "/dev/shm": 1, "/run/prlib": limits.output_mb}.items():
        words += ["--size", str(int(size * 1e6)), "--tmpfs", folder]
    visible, python = _visible(), Path(sys.executable)
    for path in visible:
        words += ["--ro-bind", str(path), str(path)]
    if not any(python.is_relative_to(path) for path in visible):
        words += ["--symlink", str(python.resolve()), str(python)]
    return [*words, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp", "--"]


def require_sandbox(limits: Limits, private: list[Path]) -> None:
    """Raise an error unless the sandbox works, and hides the private paths."""
    if sys.platform != "linux" or not shutil.which("bwrap"):
        raise ValueError(f"There is no sandbox, because bubblewrap (bwrap) was not found. {_WAY_OUT}")
    command = [*bubblewrap(limits), sys.executable, "-c", "import prlib"]
    probe = subprocess.run(command, env=environment("/tmp", "/run/prlib"), capture_output=True, text=True)
    if probe.returncode:
        raise ValueError(f"The sandbox does not start: {probe.stderr.strip()[-500:]}\n{_WAY_OUT}")
    for path in private:
        for shown in _visible():
            if path.resolve().is_relative_to(shown.resolve()):
                raise ValueError(f"{path} lies within {shown}, which every submission can read. Move it elsewhere.")
