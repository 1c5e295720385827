"""A lecturer's questions that are hard on an outlet: markup in every text, a picture, and what cannot be set."""

import base64
import io
from pathlib import Path

from PIL import Image

TEXT = 'A <b>&amp; ]]> "q" #panic("x") @ref // {1:NUMERICAL:=7} {#1} [b1] ______ 50% ~ }'
_PNG = io.BytesIO()
Image.new("RGB", (2000, 300), "teal").save(_PNG, "png")
PICTURE = _PNG.getvalue()

_FILE = """
from dataclasses import dataclass

from prlib.practice import Mistake, Table


@dataclass
class Numbers:
    found: int
    missed: int


def work(g, step):
    ill = step("ill", g.found + g.missed, {text!r}, forgot=g.found + 0.5)
    return {{"ill": ill, "recall <i>": step("recall", g.found / ill)}}


QUESTION = Table(
    title={text!r},
    section="Four ratios",
    classic=Numbers(30, 10),
    draw=lambda draws: Numbers(draws.integer(20, 90), draws.integer(9, 19)),
    text=lambda g: f"A test finds {{g.found}} and misses {{g.missed}}. " + {prompt!r},
    work=work,
    mistakes=[Mistake("forgot", {text!r})],
    hints=[{text!r}],
)
"""


def private_questions():
    """`awkward` fits everywhere. `linked` fits nowhere, and `unknown` not on paper."""
    escaped = "".join(f"\\{char}" if not char.isalnum() and char != " " else char for char in TEXT)
    picture = f"![a teal bar](data:image/png;base64,{base64.b64encode(PICTURE).decode()})"
    prompts = {
        "awkward": f"{escaped} " + r'$\frac{a}{b} < \text{#panic("x") "y"} \text{s.t.}$' + f"\n\n{picture}",
        "linked": "![a plot](plot.png)",
        "unknown": r"$\nosuchcommand$",
    }
    Path("mine").mkdir()
    for id, prompt in prompts.items():
        Path(f"mine/{id}.py").write_text(_FILE.format(text=TEXT, prompt=prompt), encoding="utf-8")
    return "mine"
