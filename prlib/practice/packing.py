"""How a homework notebook carries its questions: JSON, compressed into lines of text. It hides nothing."""

import base64
import json
import zlib
from typing import Any

VERSION = 1
_LINE = 2_000


def pack(data: dict[str, Any]) -> str:
    """Text that can stand between triple quotes."""
    text = base64.b64encode(zlib.compress(json.dumps({"version": VERSION} | data).encode(), 9)).decode()
    return "\n".join(text[start : start + _LINE] for start in range(0, len(text), _LINE))


def unpack(text: str) -> dict[str, Any]:
    """Undo `pack`.

    >>> unpack(pack({"name": "hw1"}))["name"]
    'hw1'
    """
    try:
        data: dict[str, Any] = json.loads(zlib.decompress(base64.b64decode(text)))
    except (ValueError, zlib.error):
        raise ValueError(
            "The cell with the questions has been changed. Download the homework again, and copy your answers into it."
        ) from None
    if data["version"] > VERSION:
        raise ValueError("This homework was made with a newer version of the course. Install that.")
    return data
