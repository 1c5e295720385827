"""Writing files so that nothing is lost."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any


def digest(*parts: Any, length: int = 32) -> str:
    """A stable fingerprint of JSON values."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:length]


def write(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(path)


def keep_old(path: Path) -> None:
    """Copy a file into the folder `history` beside it."""
    old = path.read_bytes()
    write(path.parent / "history" / f"{path.stem}-{hashlib.sha256(old).hexdigest()[:8]}{path.suffix}", old)


def write_keeping_old(path: Path, content: bytes) -> None:
    """Replace a file that a person may have edited. The version before goes into `history`."""
    if path.exists():
        if path.read_bytes() == content:
            return
        keep_old(path)
    write(path, content)


def as_json(data: Any) -> bytes:
    """A file's content."""
    return json.dumps(data, indent=1).encode() + b"\n"


def damaged(path: Path, error: Exception) -> ValueError:
    """The error for a file of ours that cannot be read back."""
    return ValueError(f"{path} is damaged ({error}). Restore it from a backup or from `history`.")


def read_json(path: Path) -> Any:
    """What `as_json` stored."""
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise damaged(path, error) from None
