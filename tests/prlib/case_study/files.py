"""Made-up tables in the shape of those that students bring, and the ways in which they get saved."""

import numpy as np
import pandas as pd

SAVED_BY = {
    "pandas": {},
    "Excel": {"encoding": "utf-8-sig", "lineterminator": "\r\n"},
    "Windows": {"encoding": "utf-16", "sep": "\t", "lineterminator": "\r\n"},
    "German Excel": {"encoding": "cp1252", "sep": ";", "decimal": ",", "lineterminator": "\r\n"},
}


def rng(seed=0):
    return np.random.default_rng(seed)


def plain():
    return pd.DataFrame({"x": rng().normal(size=40), "y": ["a", "b"] * 20})


def answers(questions=5):
    """150 people's marks from 1 to 5."""
    return pd.DataFrame(rng().integers(1, 6, (150, questions))).add_prefix("q").assign(y=["a", "b"] * 75)


def patients(n, rows=10, noise=0.05):
    """Several scans of each patient, and a label that the scans do not explain. The honest score is 0.5."""
    r, who = rng(), np.repeat(range(n), rows)
    scans = r.normal(size=(n, 5))[who] + r.normal(0, noise, (len(who), 5))
    return pd.DataFrame(scans).add_prefix("x").assign(patient=who, y=who % 2)


def passengers(n=300):
    """Some travel on one ticket. Most tickets are numbers, and the rest have letters in front."""
    r = rng()
    party = r.integers(2 * n, size=n)
    deck, female = 1 + party % 3, r.random(n) < 0.4
    return pd.DataFrame(
        {
            "PassengerId": np.arange(1, n + 1),
            "Survived": (r.random(n) < 0.15 + 0.6 * female).astype(int),
            "Pclass": deck,
            "Name": [f'Müller{k}, Mr. Jörg "Joe"' for k in range(n)],
            "Sex": np.where(female, "female", "male"),
            "Age": np.where(r.random(n) < 0.2, np.nan, r.integers(1, 140, n) / 2),
            "SibSp": r.poisson(0.5, n),
            "Ticket": [f"{'' if k % 6 else 'PC '}{17000 + 37 * k}" for k in party],
            "Fare": (90 / deck**2 + party % 17 / 8).round(4),
            "Cabin": [f"C{k}" if k % 3 == 0 else None for k in party],
            "Embarked": r.choice(list("SSSCQ"), n),
        }
    )


def customers(n=300):
    """New customers have a space for their total, and three of them agree in all but their ids."""
    r = rng()
    tenure, monthly = r.integers(1, 73, n), r.integers(360, 2400, n) / 20
    table = pd.DataFrame(
        {
            "customerID": [f"{k:04}-{''.join(r.choice(list('ABCDEFG'), 5))}" for k in r.permutation(10_000)[:n]],
            "SeniorCitizen": r.integers(2, size=n),
            "tenure": tenure,
            "InternetService": r.choice(["DSL", "Fiber optic", "No"], n),
            "MonthlyCharges": monthly,
            "TotalCharges": pd.Series((tenure * monthly).round(2), dtype=object),
            "Churn": np.where(r.random(n) < 0.7 - tenure / 100, "Yes", "No"),
        }
    )
    table.loc[[0, 90, 200], table.columns[1:]] = [0, 0, "No", 20.05, " ", "No"]
    return table


def census(n=200):
    """In the manner of the UCI repository: ? for a gap, and to be saved without a header."""
    r = rng()
    age = r.integers(17, 80, n)
    return pd.DataFrame(
        {
            "age": age,
            "work": r.choice(["Private", "State-gov", "?"], n),
            "weight": r.integers(20_000, 500_000, n),
            "hours": r.integers(40, 240, n) / 4,
            "income": np.where(age + r.normal(0, 10, n) > 50, ">50K", "<=50K"),
        }
    )
