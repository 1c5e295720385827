"""The look that all figures share: one palette, type that carries to the back row, and the usual layouts."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib.style
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, RED, GREEN, ORANGE, PURPLE, SKY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9"
INK, GREY = "#222222", "#777777"

# A class keeps its colour and marker in every chapter. With two classes, the positive one comes second.
CLASSES: list[dict[str, Any]] = [
    {"color": BLUE, "marker": "o"},
    {"color": RED, "marker": "^"},
    {"color": GREEN, "marker": "s"},
    {"color": PURPLE, "marker": "D"},
]
NEGATIVE, POSITIVE = CLASSES[:2]
OUTCOMES = {"TP": GREEN, "FP": ORANGE, "FN": PURPLE, "TN": SKY}

_STYLE: dict[Any, Any] = {
    "figure.dpi": 100,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
    "font.size": 13,
    "figure.titlesize": 15,
    "figure.titleweight": "bold",
    "axes.titlesize": 13,
    "legend.fontsize": 12,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.prop_cycle": cycler(color=[BLUE, RED, GREEN, ORANGE, PURPLE, SKY]),
    "lines.linewidth": 2.5,
    "text.color": INK,
    "text.parse_math": False,  # a label such as "$5 to $10" is text
}

P = ParamSpec("P")
R = TypeVar("R")


def course_style() -> AbstractContextManager[None]:
    """Apply the course's look inside a `with` block. The reader's own matplotlib settings are left alone."""
    return matplotlib.style.context(_STYLE, after_reset=True)


def styled(function: Callable[P, R]) -> Callable[P, R]:
    """Run a figure function in the course's look."""

    @wraps(function)
    def in_style(*args: P.args, **kwargs: P.kwargs) -> R:
        with course_style():
            return function(*args, **kwargs)

    return in_style


def panels(
    title: str, columns: int = 1, rows: int = 1, *, width: float = 9.5, height: float = 4.2, **options: Any
) -> tuple[Figure, Any]:
    """Return a figure whose title is its message, and its axes. pyplot never sees it, so it shows only once."""
    figure = Figure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)
    figure.suptitle(title)
    return figure, figure.subplots(rows, columns, **options)


def log_ticks(axis: Axis, values: Iterable[float]) -> None:
    """Label a logarithmic axis with these plain numbers. Its own labels are maths, which our figures do not parse."""
    ticks = list(values)
    axis.set_ticks(ticks, [f"{tick:,g}" for tick in ticks])
    axis.axes.minorticks_off()


def tint(color: str, strength: float) -> tuple[float, float, float]:
    """Mix a colour with white: strength 0 is white, and 1 the colour itself."""
    red, green, blue = (1 - strength * (1 - channel) for channel in to_rgb(color))
    return red, green, blue


def score_text(value: float, decimals: int = 2) -> str:
    """Write a score for a figure, with NaN as "undefined"."""
    return "undefined" if value != value else f"{value:.{decimals}f}"
