"""Commands that are printed for the lecturer to paste."""

import re
import shlex
import sys
from pathlib import Path


def command(*words: str | Path) -> str:
    """A `prlib` command, quoted for bash and zsh, or on Windows for PowerShell.

    >>> command("export", Path("Week 3"))
    "prlib export 'Week 3'"
    """
    return " ".join(["prlib", *map(_quoted, words)])


def _quoted(word: str | Path) -> str:
    text = f"./{word}" if isinstance(word, Path) and str(word).startswith("-") else str(word)
    if sys.platform == "win32":
        return text if re.fullmatch(r"[\w.:/\\-]+", text) else "'" + re.sub("['‘’]", r"\g<0>\g<0>", text) + "'"
    return f"'{text}'" if re.fullmatch(r"=\w*", text) else shlex.quote(text)  # zsh expands a leading =
