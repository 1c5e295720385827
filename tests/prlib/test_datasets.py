"""Each set has the shape, class counts and known results that its source gives."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import IsolationForest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneOut, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier

from prlib import datasets
from prlib.course import ROOT


@pytest.mark.parametrize(
    ("name", "shape", "classes"),
    [
        ("breast_cancer", (569, 30), {"benign": 357, "malignant": 212}),
        ("sonar", (208, 60), {"mine": 111, "rock": 97}),
        ("ionosphere", (351, 34), {"good": 225, "bad": 126}),
        ("wisconsin", (683, 9), {"benign": 444, "malignant": 239}),
        ("house_votes", (435, 16), {"democrat": 267, "republican": 168}),
        ("penguins", (344, 7), {"Adelie": 152, "Gentoo": 124, "Chinstrap": 68}),
        ("vehicles", (846, 18), {"bus": 218, "saab": 217, "opel": 212, "van": 199}),
    ],
)
def test_shape_and_class_counts(name, shape, classes):
    X, y = getattr(datasets, name)()
    assert X.shape == shape and Counter(y) == classes
    assert X.index.equals(pd.RangeIndex(len(y))) and y.dtype.kind == "U"
    assert name == "penguins" or X.notna().all(axis=None)


def test_malignant_nuclei_are_the_larger():
    X, y = datasets.breast_cancer()
    assert X["mean radius"][y == "malignant"].mean() > X["mean radius"][y == "benign"].mean()


def test_digits():
    X, y = datasets.digits()
    assert X.shape == (1797, 64)
    assert [Counter(y)[digit] for digit in range(10)] == [178, 182, 177, 183, 181, 182, 181, 179, 174, 180]


def test_sonar_keeps_its_values_and_its_order():
    X, y = datasets.sonar()
    assert X.min(axis=None) == 0 and X.max(axis=None) == 1 and set(y[:97]) == {"rock"}
    nearest = KNeighborsClassifier(1)
    assert cross_val_score(nearest, X.to_numpy(), y, cv=LeaveOneOut()).sum() == 172
    assert cross_val_score(nearest, X, y, cv=StratifiedKFold(5)).mean() == pytest.approx(0.543, abs=5e-4)


def test_factors_are_converted_by_label_and_not_by_code():
    assert set(datasets.wisconsin()[0]["mitoses"]) == {1, 2, 3, 4, 5, 6, 7, 8, 10}
    X, _ = datasets.ionosphere()
    assert set(X.iloc[:, 0]) == {0, 1} and set(X.iloc[:, 1]) == {0}


@pytest.mark.parametrize(
    ("name", "skipped", "outlier", "published"), [("ionosphere", 2, "bad", 0.85), ("wisconsin", 0, "malignant", 0.99)]
)
def test_the_isolation_forest_scores_as_liu_ting_and_zhou_report(name, skipped, outlier, published):
    X, y = getattr(datasets, name)()
    X = X.iloc[:, skipped:]
    scores = -IsolationForest(random_state=0).fit(X).score_samples(X)
    assert roc_auc_score(y == outlier, scores) == pytest.approx(published, abs=0.02)


def test_a_missing_vote_is_an_empty_word():
    X, y = datasets.house_votes()
    votes = Counter(X.to_numpy().ravel())
    assert set(votes) == {"yea", "nay", ""} and votes[""] == 392
    assert Counter(y[X["physician fee freeze"] == "yea"]) == {"republican": 163, "democrat": 14}


def test_penguins_keep_their_gaps():
    X, y = datasets.penguins()
    assert len(X.dropna()) == 333 and len(X.iloc[:, :4].dropna()) == 342
    assert [*X.iloc[0], y[0]] == [39.1, 18.7, 181, 3750, "Torgersen", "male", 2007, "Adelie"]


def test_insurance_splits_as_in_the_challenge():
    held = datasets.insurance()
    assert held.shape == (9822, 22) and set(held.to_numpy().ravel()) == {0, 1}
    train, test = held[: datasets.INSURANCE_TRAINING_ROWS], held[datasets.INSURANCE_TRAINING_ROWS :]
    assert (len(train), train["caravan"].sum(), len(test), test["caravan"].sum()) == (5822, 348, 4000, 238)
    assert held.sum().nlargest(3).to_dict() == {"fire": 5358, "car": 4997, "third party (private)": 3919}


def test_ridership_has_every_day_and_its_outliers_on_the_right_ones():
    rides = datasets.ridership()
    assert len(rides) == 5698 and rides.notna().all()
    assert rides.index.equals(pd.date_range("2001-01-22", "2016-08-28"))
    assert rides.idxmax() == pd.Timestamp("2010-06-11")
    assert rides["2011-02-02"] == pytest.approx(3.9, abs=0.05)
    year = rides["2011"]
    sundays, wednesdays = (year[year.index.day_name() == day] for day in ("Sunday", "Wednesday"))
    assert sundays.min() < rides["2011-02-02"] < sundays.max() and wednesdays.idxmin() == pd.Timestamp("2011-02-02")


def test_spam_counts():
    counts, y, vocabulary = datasets.spam()
    assert counts.shape == (6046, 3000) and y.tolist() == ["ham"] * 4150 + ["spam"] * 1896
    assert counts.has_canonical_format and counts.data.min() == 1 and counts.sum(axis=0).min() > 0
    assert vocabulary.tolist() == sorted(set(vocabulary))
    distinct = {(row.indices.tobytes(), row.data.tobytes()) for row in counts}
    assert len(y) - len(distinct) == 319 and np.sum(counts.sum(axis=1) == 0) == 16  # as docs/data.md says
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    assert cross_val_score(MultinomialNB(), counts, y, cv=folds).mean() == pytest.approx(0.975, abs=0.01)


def test_the_vocabulary_has_footers_but_no_markup_links_or_names():
    vocabulary = datasets.spam()[2].tolist()
    assert datasets.spam_words(" ".join(vocabulary)) == vocabulary
    assert {"mailing", "list", "unsubscribe", "sponsored", "maintainer"} <= set(vocabulary)
    assert {"nbsp", "href", "font", "td", "http", "www", "com", "charset", "john", "david"}.isdisjoint(vocabulary)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", []),
        ("Free, FREE\nfree!", ["free"] * 3),
        ("see http://example.com/offer www.example.org example.net/a or <ann@example.com>", ["see", "or"]),
        ("I don\N{RIGHT SINGLE QUOTATION MARK}t 'know'", ["don't", "know"]),
        ("_very_ low-cost mp3 café 100", ["very", "low", "cost"]),
        ("done.Come in", ["done", "come", "in"]),
        ("a" * 20 + " " + "b" * 21, ["a" * 20]),
    ],
)
def test_spam_words(text, words):
    assert datasets.spam_words(text) == words


@settings(derandomize=True, deadline=None)
@given(*[st.text() | st.text("abW '.@:/_1\n")] * 2)
def test_spam_words_are_plain_and_do_not_reach_across_a_space(first, second):
    words = datasets.spam_words(f"{first} {second}")
    assert words == datasets.spam_words(first) + datasets.spam_words(second)
    assert all(re.fullmatch("[a-z][a-z']{0,18}[a-z]", word) for word in words)


def test_spam_words_refuses_a_list_of_mails():
    with pytest.raises(TypeError, match="one string, not list"):
        datasets.spam_words(["free money"])


def test_only_the_bundled_sets_import_scikit_learn():
    code = "import sys; from prlib import datasets; datasets.sonar(), datasets.spam(); print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").strip() == "False"


def test_the_files_stay_under_three_megabytes():
    sizes = [path.stat().st_size for path in (Path(datasets.__file__).parent / "files").iterdir()]
    assert 0 < sum(sizes) < 3_000_000


def test_every_name_is_in_the_manual():
    page = (ROOT / "docs" / "data.md").read_text(encoding="utf-8")
    assert [name for name in datasets.__all__ if f"`{name}" not in page] == []
