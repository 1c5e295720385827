"""Which way to change C when an SVM overfits."""

from prlib.practice import Choice, Mistake

QUESTION = Choice(
    title="Which way to turn C?",
    section="The soft margin",
    text="""
        scikit-learn's `SVC(C=100)` gets every training case right, but only seven in ten validation cases.
        Some training labels are known to be wrong. Which change is the most promising?
        """,
    right="Lower C, so that slack is cheaper and the street gets wider.",
    mistakes=[
        Mistake(
            "c_wrong_way_round",
            "That is C the wrong way round. It multiplies the slack, so a higher C tolerates fewer violations.",
            wrong="Raise C, so that more violations are allowed and the street gets wider.",
        ),
        Mistake(
            "harder_fit_for_overfitting",
            "The training cases are all right already, wrong labels included. Pressing harder cannot help new cases.",
            wrong="Raise C, so that errors are dearer and fewer are made on new cases.",
        ),
        Mistake(
            "gamma_wrong_way_round",
            "A larger gamma makes each bell narrower, so the boundary can bend around single cases.",
            wrong="Raise gamma, so that the boundary gets smoother.",
            section="Five kernels",
        ),
    ],
    drawn_against=["c_wrong_way_round", "harder_fit_for_overfitting", "gamma_wrong_way_round"],
    hints=[
        "Is the model overfitting or underfitting?",
        "Which term of the objective does C multiply?",
    ],
    explanation="""
        The model overfits. No case can pull harder than $C$, so a lower $C$ limits what a wrong label does.
        """,
)
