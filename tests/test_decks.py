"""Every chapter as a deck at 1280 x 720, with its sliders live. Set DECK_SHOTS to a folder to get screenshots."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from prlib.plots.live import Live
from tests.browser import chromium, jupyterlab, run_all_cells
from tests.support import CHAPTERS, each, read, run

pytestmark = pytest.mark.slow

MOST_WORDS = 170  # on one slide, formulas and tables included

# With every answer unfolded: what on this slide lies outside the window, or is wider than its box?
CUT_OFF = """async () => {
    const cells = [...document.querySelectorAll(".jp-deck-mod-onscreen")];
    cells.forEach(cell => cell.querySelectorAll("details").forEach(answer => answer.open = true));
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const faults = [], boxes = cells.map(cell => cell.getBoundingClientRect());
    const [top, bottom] = [Math.min(...boxes.map(box => box.top)), Math.max(...boxes.map(box => box.bottom))];
    if (top < -1 || bottom > innerHeight + 1) faults.push(`reaches from ${Math.round(top)} to ${Math.round(bottom)} px`);
    for (const part of cells.flatMap(cell => [...cell.querySelectorAll(".cm-scroller, .jp-RenderedHTMLCommon, .jp-OutputArea-output")]))
        if (part.scrollWidth > part.clientWidth + 2) faults.push(`${part.scrollWidth - part.clientWidth} px too wide`);
    if (cells.some(cell => cell.querySelector("mjx-merror"))) faults.push("a formula is broken");
    return faults;
}"""  # noqa: E501


def kinds(path):
    return [cell.metadata.slideshow.slide_type for cell in read(path).cells]


@each(CHAPTERS)
def test_long_prose_stays_off_the_slides(path):
    slides = []
    for cell, kind in zip(read(path).cells, kinds(path), strict=True):
        if kind == "slide":
            slides.append([])
        if kind not in ("notes", "skip"):
            slides[-1].append(cell)
    for cells in slides:
        words = " ".join(cell.source for cell in cells if cell.cell_type == "markdown").replace("|", " ").split()
        figures = sum("image/png" in out.get("data", {}) for cell in cells for out in cell.get("outputs", []))
        assert len(words) <= MOST_WORDS and figures <= 1, cells[0].source[:60]


@each(CHAPTERS)
def test_nothing_is_cut_off(path, tmp_path):
    cells, faults, sliders = read(path).cells, [], 0
    types = kinds(path)
    steps = [k for k, kind in enumerate(types) if kind in ("slide", "fragment")]
    with chromium(1280, 720) as page, jupyterlab(tmp_path) as (url, token):
        page.goto(f"{url}lab/tree/notebooks/{path.name}?token={token}")
        run_all_cells(page)
        last = page.locator(".jp-CodeCell .jp-InputPrompt").last
        expect(page.get_by_text("Python 3 (ipykernel) | Busy")).to_be_visible()
        expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
        expect(last).to_have_text(f"[{sum(cell.cell_type == 'code' for cell in cells)}]:")
        page.locator(".jp-Cell h1").click()
        page.get_by_title("Toggle Deck").click()
        page.locator(".jp-deck-mod-visible h1").click()
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            expect(page.locator(f".jp-deck-mod-visible[data-windowed-list-index='{step}']")).to_be_visible(
                timeout=20_000
            )
            if following is None or types[following] != "fragment":  # the slide is complete
                faults += [f"{cells[step].source[:50]!r}: {fault}" for fault in page.evaluate(CUT_OFF)]
                sliders += page.locator(".jp-deck-mod-visible img.widget-image").count()
                if folder := os.environ.get("DECK_SHOTS"):
                    page.screenshot(path=Path(folder, f"{path.stem}_{step:03}.png"), animations="disabled")
            page.keyboard.press("Space")
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
    assert sliders == sum(isinstance(value, Live) for value in run(path).shown)
