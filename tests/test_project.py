"""The two environments agree, and the manual's examples run."""

import re
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

from prlib.course import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
CONDA = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]


def bounds(lines):
    return {(need := Requirement(line)).name.removesuffix("-base"): need.specifier for line in lines}


def test_conda_has_all_that_the_package_needs_within_the_same_bounds():
    needed = bounds(PROJECT["project"]["dependencies"]) | bounds(PROJECT["tool"]["uv"]["constraint-dependencies"])
    assert needed.items() <= bounds(CONDA[1:-1] + CONDA[-1]["pip"][:-1]).items()


def test_binder_finds_what_it_needs():
    assert CONDA[0] == "python=3.12" and CONDA[-1]["pip"][-1] == "-e ."
    assert not (ROOT / "binder").exists() and not (ROOT / ".binder").exists()  # either would hide environment.yml


@pytest.mark.parametrize("page", ["library.md", "studying.md", "data.md"])
def test_the_manuals_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
