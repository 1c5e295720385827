"""A task: find a collective outlier, in which each value is ordinary."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from prlib.practice.lab_shared.stations import WEEKEND, ordinary_rides, plant_stuck_counter, separate_mondays

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, WrongResult, as_dates, fault


def stuck_day(rides: pd.Series) -> pd.Timestamp:
    weekdays = rides[rides.index.day_of_week < 5]
    return weekdays.rolling(10, center=True).std().idxmin()


def trials(rng: np.random.Generator) -> list[Trial]:
    """Beside the stuck counter there is a spike, and a fortnight in which every day is like a weekend.

    In the first two weeks, two days in a row are equal, and one day has the stuck value.
    """
    made = []
    for _ in range(3):
        rides, (stuck, quiet, spike) = ordinary_rides(rng), separate_mondays(rng, 3)
        fortnight = rides.index[quiet - 2 : quiet + 14]
        weekdays = fortnight[fortnight.day_of_week < 5]
        rides[weekdays] = np.round(WEEKEND * rides[weekdays] + rng.normal(0, 0.3, len(weekdays)), 3)
        rides.iloc[spike + 2] += 40
        places = {
            "stuck": plant_stuck_counter(rides, stuck),
            "weekends_in_window": fortnight,
            "largest_change": rides.index[spike - 14 : spike + 19],
        }
        rides.iloc[2], rides.iloc[9] = rides.iloc[1], rides.iloc[stuck]
        for beside in (0, 3):
            if rides.iloc[beside] == rides.iloc[1]:  # three equal days would look like a stuck counter
                rides.iloc[beside] += 0.5
        places["equal_by_chance"] = rides.index[[1, 2, 9]]
        made.append(Trial({"rides": rides}, truth=places))
    return made


def run(function: Callable[..., Any], case: Case) -> str:
    days = as_dates(function(*case["arguments"].values()), "one date from the index of `rides`")
    if len(days) != 1:
        raise WrongResult(f"The check needs one date, but got {len(days)}.")
    return days[0]


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    for trial, day in zip(tried, results, strict=True):
        found = [name for name, days in trial.truth.items() if pd.Timestamp(day) in days]
        if found != ["stuck"]:
            first, last = trial.truth["stuck"][[0, -1]].strftime("%Y-%m-%d")
            seen = f"In one series the counter is stuck from {first} to {last}, but you return {day}."
            if not found:
                seen += " If you took the weekends out, take the date from the index of the weekdays too."
            return fault(seen, *found)
    return "You find the stuck counter in each of three series, although each of its values is ordinary."


QUESTION = Task(
    title="Find the stuck counter",
    section="Context and windows",
    text="""
        A stuck counter gives the same ordinary value on ten weekdays in a row, from a Monday to the Friday of the next
        week. On the weekend between them it works as usual. No single day is odd, so no detector above can find it.
        Only the days together are odd: they are a **collective outlier**.

        Write `stuck_day(rides)`. The Series `rides` has exactly one such run. Return **one date** that lies within it.

        Think of a feature of a window of days that is extreme for a stuck counter, and for nothing else. The check's
        series also hold a spike, and two quiet weeks of holidays. Two ordinary days can have the same value by chance,
        and one of them can have the stuck value.
        """,
    solve=stuck_day,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        Mistake(
            "weekends_in_window",
            """You found the quiet holidays. A window that holds a weekend varies a lot, even while the counter is
            stuck. Take the weekends out first.""",
            wrong=lambda rides: rides.rolling(10, center=True).std().idxmin(),
        ),
        Mistake(
            "largest_change",
            "You found the spike. A stuck counter does not vary too much: it varies too little.",
            wrong=lambda rides: rides[rides.index.day_of_week < 5].rolling(10, center=True).std().idxmax(),
        ),
        Mistake(
            "equal_by_chance",
            "That day has the same value as another only by chance. Look for many equal values in a row.",
            wrong=lambda rides: rides.diff().abs().idxmin(),
        ),
    ],
    hints=[
        """Keep only the weekdays. How much do ten of them in a row usually vary, and how much when the counter is
        stuck?""",
        "`rolling(10).std()` gives the standard deviation of each window, and `idxmin()` the date of the smallest.",
    ],
    explanation="The window's standard deviation turns the collective outlier into a point outlier of a new feature.",
)
