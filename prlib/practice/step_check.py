"""Where did I go wrong? Checking the values that a student has for single steps."""

from collections.abc import Callable
from typing import Any

from prlib.practice.advice import about_digits, about_value
from prlib.practice.declaration import Mistake, either
from prlib.practice.feedback import Feedback, wrong_form
from prlib.practice.key import Key
from prlib.practice.reading import WrongForm, is_blank, plain_label, read_number
from prlib.practice.wording import listed, quoted

_MAX_SLIPS = 2  # a value that more mistakes give, such as 0, shows none of them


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
        if key.is_right(name, number) or key.is_in_reach(name, number) and not _fitting(key, name, number):
            good.append(name)
            continue
        headline = f'The first step that is off is "{name}".' if len(numbers) > 1 else f'The step "{name}" is off.'
        before = f" Before it, {_in_quotes(good)} {'is' if len(good) == 1 else 'are'} correct." if good else ""
        slips = _fitting(key, name, number)
        if 0 < len(slips) <= _MAX_SLIPS and not key.is_too_rough(name, number) and key.is_proof(slips, name, number):
            # A mistake's sentence is written for the answer that it leads to.
            lead = "" if name in key.working.step_of.values() else "An answer worked from it gets this feedback: "
            detail = f"{lead}{either(map(mistake, slips))}{before}"
            return Feedback("wrong", 0.0, headline, detail, tuple(slips), reread=True)
        detail = about_digits(key, name, number) or about_value(key, name, number)
        if unchecked := key.working.unchecked_sources(name, good):
            detail += f" It is worked from {_in_quotes(unchecked)}, so check there too."
        return Feedback("wrong", 0.0, headline, detail + before)
    if later := names[names.index(good[-1]) + 1 :]:
        return Feedback("correct", 1.0, "Correct so far.", f'Next is "{later[0]}".')
    return Feedback("correct", 1.0, "Correct.")


def _fitting(key: Key, name: str, number: float) -> list[str]:
    """The mistakes that give this value. Any small value rounds to 0, so that takes an exact fit."""
    if number == 0:
        return [slip for slip in key.mistakes if key.changes(slip, name) and key.mistaken[slip][name] == 0]
    exactly = [slip for slip in key.mistakes if key.is_exactly(slip, name, number)]
    return exactly or [slip for slip in key.mistakes if key.could_be(slip, name, number)]


def _read(key: Key, names: list[str], values: Any) -> dict[str, float]:
    """The student's numbers by step, in the order of the working. A step goes by its name or by its number."""
    if not isinstance(values, dict):
        raise WrongForm(f'Give a dict from the steps\' names to your values, such as `{{"{names[0]}": 0.25}}`.')
    known = {label: name for k, name in enumerate(names, 1) for label in (str(k), plain_label(name))}
    numbers = {}
    for typed, value in values.items():
        if (name := known.get(plain_label(typed))) is None:
            raise WrongForm(f"There is no step {quoted(str(typed))}. The steps are {_in_quotes(names)}.")
        if not is_blank(value):
            numbers[name] = read_number(value, key.target(name).whole)
    return {name: numbers[name] for name in names if name in numbers}


def _in_quotes(names: list[str]) -> str:
    return listed(f'"{name}"' for name in names)
