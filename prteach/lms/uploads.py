"""The files in a download, and what their names say about who sent them. An archive is read, never unpacked."""

import os
import re
import stat
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from prlib.practice.wording import printable
from prteach.running.limits import Limits

_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_(?:file|[a-z]+)_?")
_CANVAS = re.compile(r"(.*?)(?:_LATE)?_(\d+)_(?:\d+_|(?=(?:text|link)\.html$))")
_DATE = re.compile(r"(20\d\d_\d\d?_\d\d?|\d\d?_\d\d?_20\d\d)(?!\d)")
_CLUTTER = re.compile(r"\._.*|\.(?!.*_assignsubmission_).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")


@dataclass(frozen=True)
class Upload:
    """One file. `open` is None for a link or a device, which is never followed. `modified` is a POSIX time."""

    path: str
    size: int
    modified: float
    open: Callable[[], IO[bytes]] | None

    @property
    def is_notebook(self) -> bool:
        """Whether its name says so. Browsers sometimes add .json or .txt."""
        return bool(re.search(r"\.ipynb(\.json|\.txt)?$", self.path, re.IGNORECASE))

    def read(self, limits: Limits) -> bytes:
        """The content. A ValueError says why there is none."""
        if self.open is None:
            raise ValueError("it is a link, not a file")
        if self.size > limits.notebook_mb * 1e6:
            raise ValueError(f"it is larger than {limits.notebook_mb:g} MB")
        try:
            with self.open() as file:
                return file.read(self.size)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise ValueError(f"it cannot be opened ({error})") from None


@dataclass(frozen=True)
class Sender:
    """Who a file's name points to. The LMS matches a feedback file by the same `prefix`."""

    name: str
    lms_id: str = ""
    prefix: str = ""

    @property
    def attachment(self) -> int:
        """Canvas numbers its uploads as they come, so of two files the later has the higher number. Else it is 0."""
        found = re.search(rf"_{self.lms_id}_(\d{{1,18}})_$", self.prefix) if self.lms_id else None
        return int(found[1]) if found else 0

    @property
    def is_moodle(self) -> bool:
        """Whether the name is one of Moodle's."""
        return bool(_MOODLE.match(self.prefix))

    @property
    def is_late(self) -> bool:
        """Whether Canvas says so."""
        return f"_LATE_{self.lms_id}_" in self.prefix


def sender(path: str, wrapping: int) -> Sender:
    """Read a Moodle or Canvas name. Any other file belongs to its folder, or goes by its own name.

    `wrapping` is the number of leading folders that all files share.

    >>> sender("van_der_berg_LATE_12_345_hw1 (1).ipynb", 0)
    Sender(name='van_der_berg', lms_id='12', prefix='van_der_berg_LATE_12_345_')
    >>> sender("Ada Lovelace_77_assignsubmission_file/hw1.ipynb", 0).prefix
    'Ada Lovelace_77_assignsubmission_file/'
    """
    parts = path.split("/")
    for part in parts:
        if found := _MOODLE.match(part):
            return Sender(found[1], found[2], found[0] + "/" * (found[0] == part))
    first, *rest = parts[wrapping:]
    if not rest and (found := _CANVAS.match(first)) and not _DATE.match(first, found.start(2)):
        return Sender(found[1], found[2], found[0])
    return Sender(first if rest else re.sub(r"(\.ipynb)?\.\w+$", "", first, flags=re.IGNORECASE))


def wrapping_folders(uploads: list[Upload], source: Path) -> int:
    """How many leading folders say nothing about the sender. With one notebook, its own folder may."""
    shared = len(os.path.commonprefix([upload.path.split("/")[:-1] for upload in uploads]))
    first, *others = [upload.path for upload in uploads if upload.is_notebook]
    is_only_zipped = shared == 1 and source.is_file() and first.startswith(f"{source.stem}/")
    return shared if others or is_only_zipped or sender(first, shared).lms_id else max(shared - 1, 0)


@contextmanager
def open_download(source: Path, limits: Limits) -> Iterator[list[Upload]]:
    """List a folder, a zip file or one notebook, without the clutter that operating systems and Jupyter add."""
    if source.is_dir():
        yield _listed(_walk(source), source, limits)
        return
    if (upload := _file(source.resolve(), source.resolve().parent)).is_notebook:
        yield [upload]
        return
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile:
        raise ValueError(f"{source} is neither a folder nor a complete zip file, nor a notebook.") from None
    with archive:
        yield _listed(_entries(archive), source, limits)


def _entries(archive: zipfile.ZipFile) -> Iterator[Upload]:
    for entry in archive.infolist():
        if not entry.is_dir():
            # Only these two methods are unpacked piece by piece, so only they keep to the size that is asked for.
            plain = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            opener = partial(archive.open, entry) if plain else _unusual_compression
            is_link, modified = stat.S_ISLNK(entry.external_attr >> 16), time.mktime((*entry.date_time, 0, 0, -1))
            yield Upload(_tidy(entry.filename), entry.file_size, modified, None if is_link else opener)


def _unusual_compression() -> IO[bytes]:
    raise OSError("unusual compression; unpack the archive, and grade the folder")


def _walk(source: Path) -> Iterator[Upload]:
    def fail(error: OSError) -> None:
        raise error  # a folder that is passed over would turn its student into a missing one

    for folder, folders, files in os.walk(source, onerror=fail):
        for path in (Path(folder, name) for name in files + folders):
            if path.is_symlink() or not path.is_dir():
                yield _file(path, source)


def _file(path: Path, source: Path) -> Upload:
    """If the download is one student's folder from Moodle, that folder's name says whose it is."""
    info, folder = path.lstat(), source.resolve().name
    name = Path(folder if _MOODLE.match(folder) else "", path.relative_to(source))
    opener = partial(_open_binary, path) if stat.S_ISREG(info.st_mode) else None
    return Upload(_tidy(str(name)), info.st_size, info.st_mtime, opener)


def _open_binary(path: Path) -> IO[bytes]:
    return path.open("rb")


def _tidy(path: str) -> str:
    text = printable(unicodedata.normalize("NFC", path).replace("\n", " "))
    return "/".join(part for part in re.split(r"[/\\]", text) if part not in ("", ".", "..")) or "unnamed"


def _listed(found: Iterator[Upload], source: Path, limits: Limits) -> list[Upload]:
    uploads = list(islice(found, int(limits.archive_entries) + 1))
    if len(uploads) > limits.archive_entries:
        raise ValueError(f"{source} holds more than {limits.archive_entries:g} files. See --archive-entries.")
    if sum(upload.size for upload in uploads) > limits.archive_mb * 1e6:
        raise ValueError(f"{source} unpacks to more than {limits.archive_mb:g} MB. See --archive-mb.")
    uploads = [upload for upload in uploads if not any(map(_CLUTTER.fullmatch, upload.path.split("/")))]
    if not any(upload.is_notebook for upload in uploads):
        raise ValueError(f"{source} holds no notebook (.ipynb).")
    return sorted(uploads, key=lambda upload: upload.path)
