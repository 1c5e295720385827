"""The two limits of the IQR rule."""

from dataclasses import dataclass

from prlib.practice import Draws, Mistake, Steps, Table, require


@dataclass
class Numbers:
    q1: float
    median: float
    q3: float


def draw(draws: Draws) -> Numbers:
    q1 = draws.integer(40, 70)
    middle = q1 + draws.integer(2, 8)
    return Numbers(q1=q1, median=middle, q3=middle + draws.integer(5, 14))


def validate(g: Numbers) -> None:
    require(g.q1 <= g.median <= g.q3, "median", "must lie between `q1` and `q3`, in that order")


def text(g: Numbers) -> str:
    return f"""
        Delivery times have a lower quartile of {g.q1} minutes, a median of {g.median} and an upper quartile of {g.q3}.
        Below which time, and above which, does the IQR rule flag a delivery?
        """


def work(g: Numbers, step: Steps) -> dict[str, float]:
    iqr = step("IQR", g.q3 - g.q1, "upper quartile − lower quartile", iqr_halved=(g.q3 - g.q1) / 2)
    reach = step("reach", 1.5 * iqr, fences_without_factor=iqr, factor_three=3 * iqr, quartiles_as_fences=0.0)
    below, above = step.slip((reach, reach), half_ranges=(1.5 * (g.median - g.q1), 1.5 * (g.q3 - g.median)))
    lower, upper = step.slip((g.q1, g.q3), fences_from_median=(g.median, g.median), quartiles_swapped=(g.q3, g.q1))
    return {"low": step("low", lower - below), "high": step("high", upper + above)}


QUESTION = Table(
    title="The IQR rule",
    section="Classical rules",
    classic=Numbers(q1=44, median=49, q3=57),
    draw=draw,
    validate=validate,
    text=text,
    work=work,
    mistakes=[
        Mistake("fences_from_median", "You measured from the median. Each limit is measured from its own quartile."),
        Mistake("fences_without_factor", "You went out by one IQR. The rule goes further."),
        Mistake("iqr_halved", "The IQR was halved. It is the whole span between the quartiles."),
        Mistake(
            "factor_three",
            "You went out by three IQRs. That is the limit for extreme outliers; the usual rule goes half as far.",
        ),
        Mistake(
            "quartiles_as_fences",
            "Those are the quartiles. Half of all deliveries lie outside them, so the rule goes further out.",
        ),
        Mistake(
            "half_ranges",
            "You used each quartile's distance from the median. The IQR is the whole span between the quartiles.",
        ),
        Mistake(
            "quartiles_swapped",
            "Each limit was measured from the far quartile. Go down from the lower one, and up from the upper one.",
        ),
    ],
    drawn_against=["fences_from_median", "fences_without_factor"],
    hints=[
        "The IQR is the span between the quartiles.",
        "Go one and a half IQRs outwards from each quartile.",
    ],
    explanation="The median plays no part.",
)
