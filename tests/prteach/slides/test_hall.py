"""A lecturer's own small deck in Chromium: the keys, the speaker's view, and slides that hold too much."""

import pytest
from playwright.sync_api import expect

from tests.prteach.slides.support import SCREENS, opened, screens, title

pytestmark = pytest.mark.slow


def go(page, address, step=0):
    page.evaluate(
        "([id, step]) => Reveal.slide(Reveal.getIndices(document.getElementById(id)).h, 0, step)", [address, step]
    )


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_clicker_turns_the_slide_after_a_control_was_used_and_shift_moves_the_control(browser, deck):
    with opened(browser, deck) as page:
        picture = page.locator("#sliders img")
        for control, key in [
            ("range", "PageDown"),
            ("range", "ArrowRight"),
            ("radio", "ArrowDown"),
            ("radio", "Space"),
        ]:
            go(page, "sliders", 1)
            page.locator(f"[type={control}]").last.click()
            expect(picture).to_have_attribute("alt", f"{'red' if control == 'range' else 'blue'} up to 0.6")
            press(page, key)
            assert title(page) == "It can be left out"
            assert page.locator("[type=range]").input_value() == "1"
            assert page.locator("[type=radio]").last.is_checked() == (control == "radio")
        shared = picture.get_attribute("src")
        press(page, "Shift+ArrowRight", "PageUp", "Shift+ArrowRight")
        expect(picture).to_have_attribute("alt", "blue up to 1")
        assert picture.get_attribute("src") == shared and deck.read_text(encoding="utf-8").count(shared) == 1
        press(page, "Tab", "Shift+ArrowLeft", "Shift+ArrowLeft")
        expect(picture).to_have_attribute("alt", "red up to 1")
        assert title(page) == "A patch grows"


def test_typing_turns_no_slide_and_a_clicker_leaves_the_box(browser, deck):
    with opened(browser, deck) as page:
        box = page.locator("textarea")
        for key in ("PageDown", "ArrowRight", "ArrowDown"):
            go(page, "typing")
            box.fill("")
            page.keyboard.type("snx. prl")
            press(page, "ArrowLeft", "ArrowLeft", "e", "ArrowRight", "ArrowRight")
            expect(page.locator(".live-words")).to_contain_text("log-odds of -6.0")
            assert (title(page), box.input_value()) == ("A filter", "snx. perl")
            press(page, key)
            assert title(page) == "Lecture 22: More"


def test_lectures_sections_and_links_have_addresses_and_an_optional_section_can_be_skipped(browser, deck):
    with opened(browser, deck, "#/a-detour") as page:
        expect(page.locator(".present .badge")).to_have_text("Optional")
        press(page, "x", "x")
        assert title(page) == "A filter"
        press(page, "PageUp")
        for link, heading in [("Skip this section", "A filter"), ("Lecture 22", "Lecture 22: More")]:
            page.get_by_role("link", name=link).click()
            expect(page.locator(".present h2")).to_have_text(heading)
            press(page, "Home")
        press(page, "End")
        page.get_by_role("link", name="the sliders").click()
        expect(page.locator(".present h2")).to_have_text("A patch grows")


def test_a_slide_that_holds_too_much_is_continued_or_shrunk_but_never_cut_off(browser, deck):
    with opened(browser, deck) as page:
        for size in SCREENS:
            found = screens(page, size)
            assert [screen for screen in found if screen["faults"]] == []
        assert [screen["title"] for screen in found if screen["smallest"] < 24] == ["Too much for one step"]
        asked = [(screen["options"], screen["answer"]) for screen in found if screen["title"] == "A long question"]
        assert asked == [(3, False), (3, True)]
        go(page, "a-long-question", -1)
        right = page.locator(".present .right:visible")
        expect(right).to_have_css("background-color", "rgba(0, 0, 0, 0)")
        press(page, "PageDown")
        expect(right).to_have_text("B. Banana")
        expect(right).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_speakers_view_has_notes_with_formulas_and_a_timer_and_drives_the_projector(browser, deck):
    with opened(browser, deck, "#/sliders") as page:
        with page.expect_popup() as popup:
            press(page, "s")
        speaker = popup.value
        notes = speaker.locator(".speaker-controls-notes")
        expect(notes).to_contain_text("Say that")
        assert notes.get_by_role("img", name=r"x^2 \ge 0").locator("path").count() == 4
        expect(speaker.locator(".timer .seconds-value")).not_to_have_text(":00")

        preview = speaker.frame_locator("#current-slide iframe")
        press(speaker, "PageDown", "PageDown")
        expect(page.locator("[type=range]")).to_be_visible()
        preview.get_by_label("blue", exact=True).check()
        expect(page.locator("#sliders img")).to_have_attribute("alt", "blue up to 0.2")
        page.locator("[type=range]").fill("2")
        expect(preview.locator("#sliders img")).to_have_attribute("alt", "blue up to 1")
        speaker.locator(".speaker-controls-notes").click()
        press(speaker, "Shift+ArrowLeft")
        for window in (page, preview):
            expect(window.locator("#sliders img")).to_have_attribute("alt", "blue up to 0.6")
        assert title(page) == "A patch grows"


def test_the_speakers_view_opens_on_what_the_projector_shows(browser, deck):
    with opened(browser, deck) as page:
        go(page, "sliders", 1)
        press(page, "Shift+ArrowRight")
        page.evaluate("window.moves = 0; Reveal.on('fragmenthidden', () => moves++)")
        with page.expect_popup() as popup:
            press(page, "s")
        picture = popup.value.frame_locator("#current-slide iframe").locator("#sliders img")
        expect(picture).to_have_attribute("alt", "red up to 0.6")
        expect(picture).to_be_visible()
        page.wait_for_timeout(1000)  # the speaker's view waits half a second before it moves the projector
        assert page.evaluate("moves") == 0


def test_a_live_figure_appears_with_the_text_that_says_what_to_do(browser, deck):
    with opened(browser, deck, "#/typing") as page:
        expect(page.locator("textarea")).to_be_visible()
