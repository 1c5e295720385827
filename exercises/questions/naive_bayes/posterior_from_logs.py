"""A posterior from log-scores that are too small to exponentiate."""

import math
from dataclasses import dataclass

from prlib.practice import Draws, Mistake, Number, Steps, digits, exp, listed, log, require


@dataclass
class Numbers:
    log_scores: list[float]


def draw(draws: Draws) -> Numbers:
    best = 10 * draws.integer(900, 2500)
    return Numbers(log_scores=[-(best + gap) / 10 for gap in (draws.integer(2, 15), 0, draws.integer(3, 25))])


def validate(g: Numbers) -> None:
    require(2 <= len(g.log_scores) <= 20, "log_scores", "needs a value for each of 2 to 20 classes")


def text(g: Numbers) -> str:
    return f"""
        The classes have the log-scores {listed(digits(score, 1) for score in g.log_scores).replace("-", "−")}. These
        are natural logarithms of prior × likelihood. What is the posterior probability of the first class?
        """


def work(g: Numbers, step: Steps) -> float:
    step.say("Subtracting the largest log-score from each changes no posterior, and keeps the exponentials in range.")
    best, scores = max(g.log_scores), []
    for k, log_score in enumerate(g.log_scores, 1):
        shifted = log_score - best
        score = step(
            f"relative score {k}",
            exp(shifted),
            base_ten=10**shifted,
            base_two=2**shifted,
            sign_lost=exp(-shifted),
            not_exponentiated=shifted,
        )
        scores.append(score)
    total = step(
        "sum of the scores",
        sum(scores),
        odds_for_probability=sum(scores[1:]),
        best_class_dropped=sum(scores) - 1,
        only_two_classes=scores[0] + 1,
    )
    return step(
        "posterior",
        scores[0] / total,
        logs_normalised=g.log_scores[0] / sum(g.log_scores),
        not_normalised=scores[0],
        underflow=0.0,
        zero_over_zero=math.nan,
        best_class=1 / total,
        left_as_logarithm=log(scores[0] / total),
    )


def relative_to_the_first(g: Numbers, step: Steps) -> float:
    ratios = [step(f"ratio {k}", exp(score - g.log_scores[0])) for k, score in enumerate(g.log_scores)]
    return step("posterior", 1 / sum(ratios))


def by_log_sum_exp(g: Numbers, step: Steps) -> float:
    best = max(g.log_scores)
    total = sum(step(f"relative score {k}", exp(score - best)) for k, score in enumerate(g.log_scores))
    return step("posterior", exp(g.log_scores[0] - best - step("log of the sum", log(total))))


QUESTION = Number(
    title="Back from log space",
    section="Log space",
    decimals=3,
    between=(0, 1),
    classic=Numbers(log_scores=[-1201.0, -1200.0, -1202.5]),
    draw=draw,
    validate=validate,
    text=text,
    work=work,
    other_ways=[relative_to_the_first, by_log_sum_exp],
    mistakes=[
        Mistake(
            "logs_normalised",
            "The logarithms themselves were divided by their sum. It is the scores that must be normalised.",
        ),
        Mistake(
            "not_normalised",
            """That is this class's score relative to the best one. It must still be divided by the sum of all the
            scores.""",
        ),
        Mistake("base_ten", "These are natural logarithms, so undo them with e, not 10."),
        Mistake("underflow", "The exponential of such a number underflows to 0. Shift all the log-scores first."),
        Mistake(
            "zero_over_zero", "All the exponentials underflow, which leaves 0 divided by 0. Shift the log-scores first."
        ),
        Mistake("base_two", "These are natural logarithms, so undo them with e, not 2."),
        Mistake(
            "sign_lost",
            """The signs got lost, so the worst class has the highest score. Of negative numbers, the largest is
            nearest to 0.""",
        ),
        Mistake("not_exponentiated", "The shifted logarithms were divided by their sum. Exponentiate them first."),
        Mistake(
            "odds_for_probability",
            "Those are the odds of the first class. The sum must include the first class too.",
        ),
        Mistake(
            "only_two_classes", "The first class was compared with the best one alone. The sum runs over all classes."
        ),
        Mistake("best_class", "That is the posterior of the most probable class. The question asks for the first."),
        Mistake("left_as_logarithm", "That is the logarithm of the posterior. Exponentiate it."),
        Mistake(
            "best_class_dropped",
            "The best class is missing from the sum. Its shifted log-score is 0, and e to the power 0 is 1.",
        ),
    ],
    drawn_against=["logs_normalised", "not_normalised", "base_ten", "underflow"],
    hints=[
        "Adding the same number to all log-scores changes no posterior.",
        "Subtract the largest log-score from each, exponentiate, and divide by the sum.",
    ],
)
