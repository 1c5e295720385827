"""The outliers sheet against hand calculations and SciPy, and its tree question against code in other styles."""

import inspect
import math

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import mahalanobis

from prlib.outliers import IsolationForest
from prlib.practice import Sheet

SHEET = Sheet("outliers")
STUDENTS = [Sheet("outliers", f"student{k}", "hw6") for k in range(8)]
C8 = 481 / 140


@pytest.mark.parametrize(
    ("id", "answer"),
    [
        ("outlier_kinds", ["contextual", "collective", "point", "none", "contextual"]),
        (
            "outlier_kinds",
            {"e": "Conditional", "d": "None", "c": " global ", "b": "collective outlier", "a": "CONTEXTUAL"},
        ),
        ("masked_z_scores", {"z": 1.69, "robust z": 37 / (1.4826 * 3)}),
        ("iqr_fences", [24.5, 76.5]),
        ("mahalanobis_by_hand", math.sqrt(126 / 20)),
        ("first_cut_chance", (15 / 20 + 30 / 80) / 2),
        ("misstated_subsample", 2.56),
        ("forest_path_lengths", [1, "31/6", 4]),
        ("forest_score_by_hand", 2 ** -((4 + 1 + 3 + 77 / 30) / 3 / C8)),
        ("flagged_payments", ["2/3", "2/5"]),
    ],
)
def test_classic_answers(id, answer):
    assert SHEET[id].check(answer).status == "correct"


@pytest.mark.parametrize(
    ("id", "answer", "mistake"),
    [
        ("outlier_kinds", ["contextual", "contextual", "point", "none", "contextual"], "contextual_for_collective"),
        ("outlier_kinds", ["contextual", "collective", "point", "none", "collective"], "collective_for_contextual_run"),
        ("forest_path_lengths", [1, 3, 3], "no_leaf_correction"),
        ("forest_path_lengths", [2, 6.17, 5], "nodes_for_edges"),
        ("forest_path_lengths", [1, 4.85, 4], "logarithm_for_harmonic"),
        ("forest_score_by_hand", -0.491, "score_sign"),
        ("forest_score_by_hand", 0.810, "data_size_for_subsample"),
        ("forest_score_by_hand", 2 ** -(7 / 3 / C8), "no_leaf_correction"),
        ("forest_score_by_hand", 0.485, "logarithm_for_harmonic"),
        ("misstated_subsample", 100, "all_observations"),
    ],
)
def test_slips_as_students_make_them(id, answer, mistake):
    assert SHEET[id].check(answer).mistakes == (mistake,)


def test_a_word_that_is_no_kind_is_told_the_kinds():
    assert '"collective"' in SHEET["outlier_kinds"].check(["noise", ..., ..., ..., ...]).message
    assert SHEET["outlier_kinds"].check(["contextual", ..., ..., ..., ...]).score == 1 / 5


@pytest.mark.parametrize("sheet", STUDENTS)
def test_own_numbers_agree_with_scipy(sheet):
    values = np.array(sheet["masked_z_scores"].given["values"])
    robust = (values.max() - np.median(values)) / stats.median_abs_deviation(values, scale="normal")
    assert sheet["masked_z_scores"].check([stats.zscore(values).max(), robust]).status == "correct"
    g = sheet["mahalanobis_by_hand"].given
    distance = mahalanobis(g["x"], g["mean"], np.linalg.inv(g["covariance"]).round(2))
    assert sheet["mahalanobis_by_hand"].check(distance).status == "correct"


@pytest.mark.parametrize("sheet", [SHEET, *STUDENTS])
def test_the_second_outlier_really_masks_the_first(sheet):
    values = np.sort(sheet["masked_outlier"].given["values"])
    z, alone = stats.zscore(values)[-1], stats.zscore(np.delete(values, -2))[-1]
    robust = (values[-1] - np.median(values)) / stats.median_abs_deviation(values, scale="normal")
    assert z < 3 < min(alone, robust)
    assert sheet["masked_outlier"].check([z, alone, robust]).status == "correct"


def test_the_chance_of_the_first_cut_is_what_a_forest_shows():
    question = STUDENTS[0]["first_cut_chance"]
    X = np.array(question.given["points"])
    alone = IsolationForest(20_000, random_state=0).fit(X).path_lengths(X[-1:]) == 1
    assert question.right_answer() == pytest.approx(alone.mean(), abs=0.01)


def with_a_stack(X, limit, rng):
    root = {}
    stack = [(root, X.tolist(), 0)]
    while stack:
        node, rows, depth = stack.pop()
        node.update(size=len(rows), cut=None)
        for j in rng.permutation(X.shape[1]) if depth < limit else []:
            low, high = min(row[j] for row in rows), max(row[j] for row in rows)
            if low < high:
                node.update(feature=j, cut=high - rng.random() * (high - low), left={}, right={})
                stack.append((node["left"], [row for row in rows if row[j] <= node["cut"]], depth + 1))
                stack.append((node["right"], [row for row in rows if row[j] > node["cut"]], depth + 1))
                break
    return root


def grower(pick=lambda X, rng: rng.integers(X.shape[1]), place=lambda v, rng: rng.uniform(v.min(), v.max())):
    """Correct as it stands: it draws features until one varies."""

    def grow(X, limit, rng):
        if limit == 0 or (X[0] == X).all():
            return {"size": len(X)}
        while np.ptp(X[:, j := pick(X, rng)]) == 0:
            pass
        cut = place(X[:, j], rng)
        sides = {"left": grow(X[X[:, j] < cut], limit - 1, rng), "right": grow(X[X[:, j] >= cut], limit - 1, rng)}
        return {"size": len(X), "feature": j, "cut": cut, **sides}

    return grow


@pytest.mark.parametrize("function", [with_a_stack, grower()])
def test_correct_trees_in_other_styles_pass(function):
    assert {sheet["grow_isolation_tree"].check(function).status for sheet in STUDENTS} == {"correct"}


@pytest.mark.parametrize(
    ("function", "mistake"),
    [
        (grower(pick=lambda X, rng: np.ptp(X, axis=0).argmax()), "feature_not_uniform"),
        (grower(place=lambda v, rng: rng.choice(np.unique(v)[1:])), "cut_follows_points"),
        (grower(place=lambda v, rng: v.min() + np.ptp(v) / 2), "cut_at_midpoint"),
        (grower(place=lambda v, rng: v.min() + np.ptp(v) * rng.beta(9, 9)), None),
        (lambda X, limit, rng: grower()(X, limit, np.random.default_rng()), "own_generator"),
        (lambda X, limit, rng: grower()(X, limit, np.random.default_rng(0)), "own_generator"),
        (lambda X, limit, rng: grower()(X, limit + 1, rng), "height_limit_ignored"),
        (lambda X, limit, rng: [len(X)], None),
    ],
)
def test_wrong_trees_fail_and_are_told_why(function, mistake):
    feedback = STUDENTS[0]["grow_isolation_tree"].check(function)
    assert (feedback.status, feedback.mistake) == ("wrong", mistake)
    assert STUDENTS[0]["grow_isolation_tree"].check(function) == feedback


def test_features_must_vary_in_the_node_and_not_only_at_the_root():
    def grow(X, limit, rng, varying=None):
        if limit == 0 or (X[:1] == X).all():
            return {"size": len(X)}
        varying = np.flatnonzero(np.ptp(X, axis=0)) if varying is None else varying
        j = rng.choice(varying)
        cut = rng.uniform(X[:, j].min(), X[:, j].max())
        left, right = (grow(X[side], limit - 1, rng, varying) for side in (X[:, j] < cut, X[:, j] >= cut))
        return {"size": len(X), "feature": j, "cut": cut, "left": left, "right": right}

    assert all("does not vary there" in sheet["grow_isolation_tree"].check(grow).message for sheet in STUDENTS)


def test_correct_code_fails_by_chance_less_than_three_times_in_a_billion():
    growing = inspect.getmodule(SHEET["grow_isolation_tree"].declaration.solve)
    n, tolerance = growing.N_TREES, growing.TOLERANCE
    share = stats.binom(n, 1 / 3)
    one_feature = share.cdf(n * (1 / 3 - tolerance)) + share.sf(n * (1 / 3 + tolerance))
    assert stats.kstwo(n).sf(tolerance) + 3 * one_feature < 8 * math.exp(-2 * n * tolerance**2) < 3e-9
    assert f"{n} trees" in SHEET["grow_isolation_tree"].prompt


def test_scores_written_with_loops_pass():
    def forest_scores(lengths, psi):
        c = 2 * sum(1 / k for k in range(2, psi + 1))
        return [math.exp(-math.log(2) * sum(row) / len(row) / c) for row in lengths]

    assert {sheet["forest_scores"].check(forest_scores).status for sheet in STUDENTS} == {"correct"}


@pytest.mark.parametrize("euler", [0.5772, np.euler_gamma])
def test_scores_with_the_logarithm_are_told_so(euler):
    def forest_scores(lengths, psi):
        return 2 ** (-lengths.mean(axis=1) / (2 * (np.log(psi - 1) + euler) - 2 * (psi - 1) / psi))

    assert all("by a logarithm" in sheet["forest_scores"].check(forest_scores).message for sheet in STUDENTS)
