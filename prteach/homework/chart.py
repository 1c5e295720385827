"""The figure of a class report."""

from collections import Counter

import numpy as np
from matplotlib.ticker import MaxNLocator

from prlib.plots.look import BLUE, GREY, RED, SKY, panels, styled, tint
from prlib.plots.picture import Picture


@styled
def success_rates(questions: dict[str, Counter[str]]) -> Picture:
    """For each question, how many students had each status. The hardest question comes first."""
    titles = sorted(questions, key=lambda title: questions[title]["correct"])
    figure, axes = panels("The questions that the fewest got right come first", height=1.9 + 0.33 * len(titles))
    looks = {"correct": BLUE, "partial": SKY, "wrong": RED, "unanswered": tint(GREY, 0.3)}
    left = np.zeros(len(titles))
    for status, color in looks.items():
        counts = [questions[title][status] for title in titles]
        axes.barh(titles, counts, left=left, color=color, edgecolor="white", label=status)
        left += counts
    axes.set(xlabel="students", ylim=(len(titles) - 0.4, -0.6))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.tick_params(axis="y", labelsize=11, length=0)
    figure.legend(loc="outside lower center", ncols=4)
    right = questions[titles[0]]["correct"]
    return Picture(figure, f'A bar for each question. The hardest was "{titles[0]}", which {right} got right.')
