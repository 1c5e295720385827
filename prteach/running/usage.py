"""What a running submission uses, looked at from outside."""

import os
import time
from contextlib import suppress

import psutil

POLL_SECONDS = 0.05
_FILE_BYTES = 1_024  # about what the kernel keeps for an empty file


class Usage:
    """`seconds` are the submission's own: it computed or slept in them. Waiting for a busy machine does not count.

    `computed` are those in which it computed, and `stalled` the seconds since it last did either.
    """

    def __init__(self, pid: int) -> None:
        self._top = psutil.Process(pid)
        self.family = {self._top}
        self.seconds = self.stalled = self.computed = 0.0
        self.processes = self.resident = self.files = 0
        self._folders: list[int] = []
        self._last_look = time.monotonic()

    def watch_folders(self, folders: tuple[str, ...]) -> None:
        """Take hold of the sandbox's folders, before any code of the student's can hide them. They live in memory."""
        runner = self._top.children(recursive=True)[-1]
        self._folders = [os.open(f"/proc/{runner.pid}/root{folder}", os.O_RDONLY) for folder in folders]

    def look(self) -> None:
        """Bring the figures up to date."""
        members = self._members()
        computed, self.resident, is_asleep = 0.0, 0, True
        for member in members:
            with suppress(psutil.Error), member.oneshot():
                computed += sum(member.cpu_times()[:4])  # its own time, and that of its children that have ended
                self.resident += member.memory_info().rss
                is_asleep &= member.status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
        self.processes, self.files = len(members), sum(map(_used, self._folders))

        now = time.monotonic()
        passed = min(now - self._last_look, 2 * POLL_SECONDS)  # in a longer gap, we were kept waiting ourselves
        gained = max(computed - self.computed, passed if is_asleep else 0)
        self.seconds += gained
        self.stalled = 0 if gained else self.stalled + passed
        self.computed, self._last_look = computed, now

    def _members(self) -> list[psutil.Process]:
        members = [self._top]
        with suppress(psutil.Error):
            members += self._top.children(recursive=True)
        self.family = {member for member in self.family.difference(members) if member.is_running()} | set(members)
        return members

    def end(self) -> None:
        """Kill every process that was seen, and let go of the folders."""
        self._members()
        for member in self.family:
            with suppress(psutil.Error):
                member.kill()
        for folder in self._folders:
            os.close(folder)


def _used(folder: int) -> int:
    space = os.fstatvfs(folder)
    return (space.f_blocks - space.f_bfree) * space.f_frsize + (space.f_files - space.f_ffree) * _FILE_BYTES
