"""nbval skips pictures and never moves a slider, so every notebook's figures are tested here."""

import io
import itertools

import matplotlib
import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image

from prlib.plots.live import WIDGET_VIEW, Live, slider
from prlib.plots.look import course_style, panels
from prlib.plots.picture import Picture
from tests.support import NOTEBOOKS, each, read, run

pytestmark = pytest.mark.slow


def pictures(path):
    return [value for value in run(path).shown if isinstance(value, Picture)]


def assert_sound(picture):
    """It has a message and a description, every panel shows something, and no text runs off the edge."""
    pixels, figure = picture.pixels(), picture.figure
    assert figure.get_suptitle() and len(picture.description.split()) >= 8
    assert " nan" not in picture.description
    for axes in figure.axes:
        left, bottom, right, top = axes.bbox.padded(-3).extents.astype(int)
        inside = pixels[::-1][max(bottom, 0) : top, max(left, 0) : right]
        assert axes.has_data() or axes.texts, picture.description
        assert (inside != inside[0, 0]).any(), picture.description
    assert not any("mathdefault" in text.get_text() for text in figure.findobj(Text))  # a log axis needs plain ticks
    with course_style():
        titles = [axes.title.get_window_extent() for axes in figure.axes if axes.get_title().strip()]
        drawn = figure.get_tightbbox().transformed(figure.dpi_scale_trans)
    for box in [drawn, *titles]:
        assert all(figure.bbox.padded(1).contains(*corner) for corner in box.corners()), picture.description
    assert not any(one.overlaps(other) for one, other in itertools.combinations(titles, 2)), picture.description


def extremes(control):
    """A slider's two ends, every button, or a text box as it starts and emptied."""
    if not hasattr(control, "options"):
        return [control.value, ""]
    values = [value for _, value in control.options]
    return [values[0], values[-1]] if hasattr(control, "readout") else values


@each(NOTEBOOKS)
def test_every_figure_is_sound(path):
    stored = [o for cell in read(path).cells for o in cell.get("outputs", []) if "image/png" in o.get("data", {})]
    assert len(pictures(path)) == len(stored) > 0
    for picture in pictures(path):
        assert_sound(picture)


@each(NOTEBOOKS)
def test_live_figures_follow_their_controls_to_every_extreme(path):
    for live in [picture for picture in pictures(path) if isinstance(picture, Live)]:
        controls = list(live.controls.values())
        start, first_image, images = [control.value for control in controls], live.image.value, {}
        for setting in [*itertools.product(*map(extremes, controls)), tuple(start)]:
            for control, value in zip(controls, setting, strict=True):
                control.value = value
            assert_sound(live)
            images[setting] = bytes(live.image.value)
        assert live.image.value == first_image, "an earlier step left something behind"
        for k, name in enumerate(live.controls):
            pairs = itertools.combinations(images, 2)
            differ_in_k = [(a, b) for a, b in pairs if a[:k] + a[k + 1 :] == b[:k] + b[k + 1 :]]
            assert any(images[a] != images[b] for a, b in differ_in_k), f"{name} changes nothing"


def test_an_empty_figure_is_noticed():
    figure, _ = panels("A title")
    with pytest.raises(AssertionError):
        assert_sound(Picture(figure, "A description that is long enough to pass for one."))


def moving_line():
    figure, axes = panels("A line")
    axes.set(xlim=(0, 1), ylim=(0, 3), title=" ")

    def draw(height):
        axes.plot([0, 1], [2 / height] * 2, color="red")
        axes.title.set_text(f"height {height}")
        return f"<b>{height}</b>"

    return Live(figure, draw, height=slider("Height", [0, 1, 2], 1))


def test_a_step_paints_what_a_full_redraw_would():
    live = moving_line()
    live.controls["height"].value = 2
    stepped = np.array(Image.open(io.BytesIO(live.image.value)))
    live.figure.axes[0].title.set_animated(False)
    redrawn = Picture(live.figure, "").pixels()[..., :3]
    assert np.mean(stepped != redrawn) < 1e-4  # the line's ends lie over the frame, not under it


def test_one_output_holds_the_widget_the_picture_and_the_description():
    data, _ = moving_line()._repr_mimebundle_()
    assert set(data) == {WIDGET_VIEW, "image/png", "text/plain"}


def test_a_description_stays_text():
    assert "&lt;b&gt;1" in moving_line().caption.value


def test_a_failed_step_says_that_the_picture_is_stale():
    live = moving_line()
    with pytest.raises(ZeroDivisionError):
        live.controls["height"].value = 0
    assert "out of date: division by zero" in live.caption.value


def test_the_readers_matplotlib_settings_are_left_alone():
    with matplotlib.rc_context({"font.size": 7}):
        moving_line().png()
        assert matplotlib.rcParams["font.size"] == 7
