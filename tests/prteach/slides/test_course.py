"""Every slide of the course in Chromium. Set SLIDES to a folder that `prlib slides` wrote, to test that one."""

import os
from pathlib import Path

import pytest
from filelock import FileLock

from tests.prteach.slides.support import SCREENS, opened, screens
from tests.prteach.support import prlib
from tests.support import CHAPTERS, each, read

pytestmark = pytest.mark.slow

# Each control is used when it appears, and has the focus when the key is pressed.
PAGE_DOWN_TO_THE_END = """() => {
  Reveal.slide(0);
  const seen = new Set(), place = () => JSON.stringify(Reveal.getIndices());
  let used = 0;
  while (!seen.has(place())) {
    seen.add(place());
    const current = Reveal.getIndices().f >= 0 ? ".current-fragment" : ".step:not(.fragment)";
    for (const control of Reveal.getCurrentSlide().querySelectorAll(`:is(${current}) :is(input, textarea)`)) {
      control.focus();
      used += control === document.activeElement;
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const key = { key: "PageDown", keyCode: 34, bubbles: true, cancelable: true };
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", key));
  }
  const unseen = Reveal.getTotalSlides() + document.querySelectorAll(".fragment").length - seen.size;
  return { unseen, unused: document.querySelectorAll(".step :is(input, textarea)").length - used };
}"""


@pytest.fixture
def deck_of(tmp_path):
    def deck(path):
        if not (folder := os.environ.get("SLIDES")):
            shared = tmp_path.parents[bool(os.environ.get("PYTEST_XDIST_WORKER"))]
            with FileLock(shared / "site.lock"):  # the site's build draws the same frames, and once is enough
                prlib("slides", "--out", folder := tmp_path, "--chapter", path.stem)
        return Path(folder, f"{path.stem}.html").resolve()

    return deck


@each(CHAPTERS)
def test_every_slide_fits_every_screen_and_page_down_reaches_them_all(path, browser, deck_of):
    cells = read(path).cells
    with opened(browser, deck_of(path)) as page:
        for size in SCREENS:
            found = screens(page, size)
            assert [screen for screen in found if screen["faults"]] == []
            assert [screen for screen in found if screen["answer"] and screen["options"] < 2] == []
        assert [screen for screen in found if screen["smallest"] < 23.99] == []
        assert found[-1]["slide"] == 1 + sum(cell.metadata.slideshow.slide_type == "slide" for cell in cells)
        assert sum(screen["answer"] for screen in found) == sum("reveal" in c.metadata.get("tags", []) for c in cells)
        assert page.evaluate(PAGE_DOWN_TO_THE_END) == {"unseen": 0, "unused": 0}
