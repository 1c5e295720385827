"""Where did I go wrong? Checking the values that a student has for single steps."""

from collections.abc import Callable
from typing import Any

from prlib.practice.advice import about_digits, about_value
from prlib.practice.declaration import Mistake, either
from prlib.practice.feedback import Feedback, wrong_form
from prlib.practice.key import Key
from prlib.practice.reading import WrongForm, is_blank, plain_label, read_number
from prlib.practice.wording import listed, quoted


def check_steps(key: Key, values: Any, mistake: Callable[[str], Mistake]) -> Feedback:
    """Find the first of the given steps that is off. `values` is a decoded dict from names to numbers."""
    names = list(key.working.steps.taken)
    try:
        numbers = _read(key, names, values)
    except WrongForm as problem:
        return wrong_form(str(problem))
    if not numbers:
        how = f'Check one with `.check_step("{names[0]}", your_value)`, or several with a dict in `.check_steps`.'
        return Feedback("unanswered", 0.0, "The steps are", f"{_in_quotes(names)}. {how}")

    good: list[str] = []
    for name, number in numbers.items():
        if key.is_right(name, number):
            good.append(name)
            continue
        exactly = [slip for slip in key.mistakes if key.is_exactly(slip, name, number)]
        slips = exactly or [slip for slip in key.mistakes if key.could_be(slip, name, number)]
        if not slips and key.is_in_reach(name, number):
            good.append(name)
            continue
        if key.is_too_rough(name, number) or not key.rules_out_rounding(slips, name, number):
            slips = []
        said = [
            either(map(mistake, slips)) if slips else about_digits(key, name, number) or about_value(key, name, number)
        ]
        settled = {*good, *(source for step in good for source in key.working.sources(step))}
        if not slips and (open_ := [source for source in key.working.sources(name) if source not in settled]):
            said.append(f"It is worked from {_in_quotes(open_)}, so check there too.")
        if good:
            said.append(f"Before it, {_in_quotes(good)} {'is' if len(good) == 1 else 'are'} correct.")
        headline = f'The first step that is off is "{name}".' if len(numbers) > 1 else f'The step "{name}" is off.'
        return Feedback("wrong", 0.0, headline, " ".join(said), tuple(slips), reread=bool(slips))
    later = names[names.index(good[-1]) + 1 :]
    return Feedback(
        "correct", 1.0, "Correct so far." if later else "Correct.", f'Next is "{later[0]}".' if later else ""
    )


def _read(key: Key, names: list[str], values: Any) -> dict[str, float]:
    """The student's numbers by step, in the order of the working."""
    if not isinstance(values, dict):
        raise WrongForm(f'Give a dict from the steps\' names to your values, such as `{{"{names[0]}": 0.25}}`.')
    known, numbers = {plain_label(name): name for name in names}, {}
    for typed, value in values.items():
        if (name := known.get(plain_label(typed))) is None:
            raise WrongForm(f"There is no step {quoted(str(typed))}. The steps are {_in_quotes(names)}.")
        if not is_blank(value):
            numbers[name] = read_number(value, key.target(name).whole)
    return {name: numbers[name] for name in names if name in numbers}


def _in_quotes(names: list[str]) -> str:
    return listed(f'"{name}"' for name in names)
