"""The open task: a filter with a low cost, on mails that make Naive Bayes overconfident."""

from collections.abc import Callable
from typing import Any

import numpy as np
from prlib.practice.lab_shared.mails import as_counts, as_mail_labels, word_counts
from prlib.practice.lab_shared.screening import mean_cost
from scipy.sparse import csr_array
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import MultinomialNB

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, as_labels, fault

TARGET, MAILS, NEW_MAILS = 0.29, 2500, 4000


def careful_filter(counts: csr_array, y: np.ndarray, new_counts: csr_array) -> np.ndarray:
    log_ham, log_spam = cross_val_predict(MultinomialNB(), counts, y, method="predict_log_proba").T
    held_out = log_spam - log_ham

    def cost(threshold: float) -> float:
        return 9 * np.sum((held_out > threshold) & (y == "ham")) + np.sum((held_out <= threshold) & (y == "spam"))

    best = min(range(100), key=cost)
    log_ham, log_spam = MultinomialNB().fit(counts, y).predict_log_proba(new_counts).T
    return np.where(log_spam - log_ham > best, "spam", "ham")


def trial(rng: np.random.Generator, is_spam: np.ndarray, tone: np.ndarray, lengths: tuple[int, int]) -> Trial:
    counts = word_counts(rng, tone, rng.integers(*lengths, len(tone)), words=16)
    data = {"counts": as_counts(counts[:MAILS]), "y": as_mail_labels(is_spam[:MAILS])}
    return Trial(data | {"new_counts": as_counts(counts[MAILS:])}, truth=is_spam[MAILS:])


def trials(rng: np.random.Generator) -> list[Trial]:
    """All the words of a long mail follow its own tone, so they are not independent given the class.

    Those of a short mail are. The long mails need a threshold above about 15, and the short ones one below it.
    """
    is_spam = np.concatenate([rng.permutation(np.arange(size) < 0.4 * size) for size in (MAILS, NEW_MAILS)])
    long = trial(rng, is_spam, 0.8 * rng.normal(np.where(is_spam, 1.45, -1.45)), lengths=(200, 260))
    is_spam = np.concatenate([rng.permutation(part) for part in np.split(is_spam, [MAILS])])
    return [long, trial(rng, is_spam, np.where(is_spam, 1.2, -1.2), lengths=(22, 32))]


def run(function: Callable[..., Any], case: Case) -> np.ndarray:
    mails = case["arguments"]["new_counts"].shape[0]
    return as_labels(function(*case["arguments"].values()), mails, ["ham", "spam"])


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    costs = []
    for kind, one, result in zip(("long", "short"), tried, results, strict=True):
        is_spam, blocked = one.truth, np.array(result) == "spam"
        costs.append(mean_cost(is_spam, blocked, miss_cost=1, alarm_cost=9))
        if costs[-1] > TARGET:
            lost, missed = blocked[~is_spam].mean(), 1 - blocked[is_spam].mean()
            seen = f"""On the {kind} mails, your filter costs {costs[-1]:.3f} per mail, and the target is {TARGET}. It
                loses {lost:.1%} of the real mails, and misses {missed:.1%} of the spam."""
            if lost > 0.03:
                return fault(seen, "too_much_lost")
            return fault(seen, "too_little_blocked" if kind == "long" else "threshold_fixed")
    return f"""Your filter costs {costs[0]:.2f} per mail on the long mails, and {costs[1]:.2f} on the short ones. The
        target is {TARGET}."""


def at_threshold(threshold: float) -> Callable[..., np.ndarray]:
    def decide(counts: csr_array, y: np.ndarray, new_counts: csr_array) -> np.ndarray:
        log_ham, log_spam = MultinomialNB().fit(counts, y).predict_log_proba(new_counts).T
        return as_mail_labels(log_spam - log_ham > threshold)

    return decide


QUESTION = Task(
    title="Open task: a filter that costs little",
    section="Overconfidence",
    points=3,
    text=f"""
        Write `careful_filter(counts, y, new_counts)`. It learns from `counts` and `y`, and returns `"spam"` or `"ham"`
        for each row of `new_counts`. A lost real mail costs 9, and a missed spam costs 1.

        The check has two collections of {MAILS:,} simulated mails, and calls your function on each. There are only 16
        words, so use the counts and not just whether a word occurs. Letting everything through costs 0.4 per mail.

        - In the first, the mails are long, and their words depend on one another, as in real mails. Naive Bayes with
          the threshold ln 9 costs about 0.4 here too.
        - In the second, the mails are short, and their words are independent given the class.

        **The target is a cost of at most {TARGET} per mail**, on the new mails of both. The method is your choice. If
        you search for a threshold, search widely: from 0 to far beyond 50.
        """,
    solve=careful_filter,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        Mistake(
            "too_much_lost",
            """Too much real mail is lost. If the model is overconfident, the threshold from the theory is too low.
            Choose the threshold by its cost on held-out mails.""",
            wrong=at_threshold(np.log(9)),
        ),
        Mistake(
            "too_little_blocked",
            "Your filter loses little real mail, but it lets too much spam through. Is the threshold too high?",
            wrong=at_threshold(300),
        ),
        Mistake(
            "threshold_fixed",
            """Your threshold suits the long mails, but it is too high for the short ones. No fixed number suits every
            collection. Choose it inside your function, from `counts` and `y`, and let the search start at 0.""",
            wrong=at_threshold(50),
        ),
    ],
    hints=[
        "Your `cost_per_mail` can compare thresholds. In the function, try 0, 5, 10 up to 100, and use the cheapest.",
        """Or use logistic regression, which is less overconfident here, and block a mail if its probability is above
        0.9.""",
    ],
    explanation="""
        Overconfident log-odds can still put the mails in a good order. Only the threshold is wrong, and held-out mails
        can correct it.
        """,
)
