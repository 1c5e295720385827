"""Build the course's static site from the stored notebooks, the docs, the flashcards and the docstrings.

    uv run --group site python -m tools.site [OUT]

OUT is _site unless it is given. Nothing is executed or downloaded. Any warning is an error, and leaves OUT as it was.
"""

import argparse
import pkgutil
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat

import prlib
from prlib.course import ROOT, course_files
from prlib.practice.flashcards import folded, has_cards, load_cards
from tools.generate import topic

WEBSITE = ROOT / "website"
# Every other module of prlib gets a page in the API reference.
INTERNAL = {"classifier", "cli", "counts", "course", "lab", "labels", "pairing", "parallel", "plots", "report"}
# The files that a build wrote, so that the next one removes those and no others.
_MANIFEST = ".built"


def flashcard_pages() -> Iterator[tuple[str, str]]:
    """The name and text of a page for each chapter that has cards."""
    for path in sorted(ROOT.glob("notebooks/*.ipynb")):
        if has_cards(topic(path)):
            title = nbformat.read(path, as_version=4).cells[0].source.splitlines()[0].lstrip("# ").partition(":")[0]
            lead = f"Answer each card before you open it. They go with [the chapter](../notebooks/{path.name})."
            yield (
                f"flashcards/{path.stem}.md",
                f"# {title}: flashcards\n\n{lead}\n\n{folded(load_cards(topic(path)))}\n",
            )


def api_pages() -> Iterator[tuple[str, str]]:
    """The name and text of a page for each public module."""
    for module in pkgutil.iter_modules(prlib.__path__):
        if module.name not in INTERNAL and not module.name.startswith("_"):
            name = f"prlib.{module.name}"
            yield f"api/{module.name}.rst", f"{name}\n{'=' * len(name)}\n\n.. automodule:: {name}\n"


def stage(folder: Path) -> None:
    """Gather the sources. They keep the course's layout, so that a link which works in JupyterLab works here."""
    shutil.copytree(WEBSITE / "pages", folder)
    for name in course_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, folder / name)
    for page, text in (*flashcard_pages(), *api_pages()):
        (folder / page).write_text(text, encoding="utf-8")


def render(sources: Path, html: Path) -> None:
    """Run Sphinx. Its complaints name each file as the checkout does."""
    options = ["--quiet", "--no-color", "--fail-on-warning", "--doctree-dir", str(html.with_name("doctrees"))]
    command = [sys.executable, "-m", "sphinx", *options, "--conf-dir", str(WEBSITE), str(sources), str(html)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        raise ValueError("The site was not built.\n" + result.stderr.replace(f"{sources.resolve()}/", "").strip())


def publish(html: Path, out: Path) -> None:
    """Put a finished build in place of the last one."""
    manifest = out / _MANIFEST
    earlier = set(manifest.read_text(encoding="utf-8").splitlines()) if manifest.exists() else set()
    for path in list(out.rglob("*")):
        if path.relative_to(out).as_posix() in earlier:
            path.unlink()
    out.mkdir(parents=True, exist_ok=True)
    names = sorted(path.relative_to(html).as_posix() for path in html.rglob("*") if path.is_file())
    manifest.write_text("\n".join(names), encoding="utf-8")
    shutil.copytree(html, out, dirs_exist_ok=True)


def build(out: Path) -> None:
    """Build the site into a folder that is new, empty, or holds an earlier build."""
    if out.exists() and not (out / _MANIFEST).exists() and (out.is_file() or any(out.iterdir())):
        raise ValueError(f"{out} holds something other than this site. Name a new or empty folder.")
    with tempfile.TemporaryDirectory() as scratch:
        sources, html = Path(scratch, "sources"), Path(scratch, "html")
        stage(sources)
        render(sources, html)
        publish(html, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", nargs="?", type=Path, default=Path("_site"), metavar="OUT")
    out = parser.parse_args().out
    try:
        build(out)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    print(out / "index.html")


if __name__ == "__main__":
    main()
