"""Starting the runner: inside bubblewrap, or bare."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import prlib
import prteach
from prlib.course import IN_CHECKOUT, QUESTIONS, ROOT
from prteach.running import syscalls
from prteach.running.limits import Limits

_PACKAGES = [Path(package.__file__ or "").resolve().parent for package in (prlib, prteach)]
_LIBRARIES = [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
_PYTHON = [sys.executable, "-P", "-c"]
_RUNNER = "import gc; gc.disable(); from prteach.running.runner import main; main()"
WRITABLE = ("/tmp", "/dev/shm")

_APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_WAY_OUT = (
    "Nothing was run. On Linux, install bubblewrap (apt install bubblewrap), and allow it to make user namespaces. "
    "On Windows use WSL2, and on macOS a Linux virtual machine. If you trust every submission with all your files, "
    "--no-sandbox runs them as they are."
)


def _environment(home: str) -> dict[str, str]:
    """All the environment that a submission gets."""
    return {
        "HOME": home,
        "TMPDIR": home,
        "PATH": "/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "PYTHONPATH": os.pathsep.join([str(_PACKAGES[0].parent), *_LIBRARIES]),
        "PYTHONHASHSEED": "0",
        "PIP_NO_INDEX": "1",  # `%pip install` gives up at once
        "MPLBACKEND": "agg",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",  # idle arenas would count against the memory limit
    }


@cache
def _visible(with_bank: bool) -> list[Path]:
    """What Python needs. Of a virtual environment that is its libraries, since it may share a folder with marks."""
    python = Path(sys.executable).resolve()
    prefixes = ["/", "/usr", sys.prefix, sys.base_prefix, str(python.parent.parent)]
    paths = [Path(prefix, name) for prefix in prefixes for name in ("lib", "lib64")]
    paths += map(Path, ["/bin", "/usr/bin", "/etc/ld.so.cache", f"{sys.prefix}/pyvenv.cfg", *_LIBRARIES])
    paths = [path for path in dict.fromkeys([*paths, python, *_PACKAGES, *[QUESTIONS] * with_bank]) if path.exists()]
    return [path for path in paths if not any(other in path.parents for other in paths)]


@cache
def _takes_sizes(bwrap: str) -> bool:
    """Before 0.7, bubblewrap cannot limit a folder's size, and only our own looks at it do."""
    return "--size" in subprocess.run([bwrap, "--help"], capture_output=True, text=True).stdout


@dataclass(frozen=True)
class Sandbox:
    """`with_bank` lets a submission read the course's questions, as open homework must. Unless `on`, it is bare."""

    limits: Limits
    on: bool = True
    with_bank: bool = False

    def _bubblewrap(self) -> list[str]:
        """The words before a command. It gets no network, no other process, and nothing of the host to write to."""
        bwrap = shutil.which("bwrap") or "bwrap"
        words = [bwrap, "--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL"]
        words += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
        for folder, megabytes in zip(WRITABLE, [min(self.limits.disk_mb, self.limits.memory_mb), 1], strict=True):
            words += ["--size", str(int(megabytes * 1e6))] * _takes_sizes(bwrap) + ["--tmpfs", folder]
        visible, python = _visible(self.with_bank), Path(sys.executable)
        for path in visible:
            words += ["--ro-bind", str(path), str(path)]
        if not any(python.is_relative_to(path) for path in visible):
            words += ["--symlink", str(python.resolve()), str(python)]
        if not (IN_CHECKOUT or self.with_bank):  # an installed course has its questions and solutions inside prlib
            for library in _LIBRARIES:
                if (Path(library) / "prlib").resolve() == ROOT.parent:
                    words += _emptied(Path(library, "prlib", ROOT.name))
            words += _emptied(ROOT)
        return [*words, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]

    @contextmanager
    def _started(self, code: str, **pipes: Any) -> Iterator[subprocess.Popen[bytes]]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, tempfile.TemporaryFile() as rules:
            command, passed = [*_PYTHON, code], []
            if self.on:
                if rules.write(syscalls.program()):
                    rules.seek(0)
                    passed = [rules.fileno()]
                guard = ["--seccomp", str(rules.fileno())] if passed else ["--disable-userns"]
                command = [*self._bubblewrap(), *guard, "--", *command]
            env = _environment("/tmp" if self.on else home)
            with subprocess.Popen(command, env=env, cwd=home, pass_fds=passed, bufsize=0, **pipes) as process:
                yield process

    @contextmanager
    def runner(self) -> Iterator[subprocess.Popen[bytes]]:
        """The runner's process, with pipes to and from it."""
        with self._started(
            _RUNNER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            yield process

    def compile(self) -> None:
        """Import the runner once where Python may store its bytecode, or each sandbox would compile it anew."""
        specs = map(find_spec, ["numpy", "IPython", "prteach.running.runner"])
        if not all(spec and spec.cached and os.path.exists(spec.cached) for spec in specs):
            bare = Sandbox(self.limits, on=False)
            with bare._started("import numpy, prteach.running.runner", stderr=subprocess.DEVNULL):
                pass

    def require(self, private: list[Path]) -> None:
        """Raise an error unless the sandbox works, and hides the private paths."""
        if sys.platform != "linux" or not (bwrap := shutil.which("bwrap")):
            raise ValueError(f"There is no sandbox, because bubblewrap (bwrap) was not found. {_WAY_OUT}")
        with self._started("import prlib", stderr=subprocess.PIPE) as probe:
            said = probe.communicate()[1].decode(errors="replace").strip()
        if probe.returncode:
            is_restricted = _APPARMOR.exists() and _APPARMOR.read_text().strip() == "1"
            # In a container the setting cannot be read, but these are the words with which AppArmor refuses.
            if is_restricted or "uid map: Permission denied" in said or "RTM_NEWADDR" in said:
                raise ValueError(f"The sandbox does not start: {said[-500:]}\n{_apparmor_remedy(bwrap)}")
            raise ValueError(f"The sandbox does not start: {said[-500:]}\n{_WAY_OUT}")
        for path in private:
            for shown in _visible(with_bank=True):
                if path.resolve().is_relative_to(shown.resolve()):
                    raise ValueError(f"{path} lies within {shown}, which every submission can read. Move it elsewhere.")


def _emptied(folder: Path) -> list[str]:
    return ["--tmpfs", str(folder), "--remount-ro", str(folder)]


def _apparmor_remedy(bwrap: str) -> str:
    profile = f'abi <abi/4.0>, profile bwrap "{Path(bwrap).resolve()}" flags=(unconfined) {{ userns, }}'
    return (
        "Nothing was run. From Ubuntu 24.04 on, AppArmor lets only listed programs make user namespaces "
        "(kernel.apparmor_restrict_unprivileged_userns). These two commands add bubblewrap to the list:\n"
        f"echo '{profile}' | sudo tee /etc/apparmor.d/bwrap\n"
        "sudo apparmor_parser -r /etc/apparmor.d/bwrap"
    )
