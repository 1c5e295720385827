"""Each conclusion that chapter 3 draws. Those about the method must hold for other seeds too."""

import re

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression

from prlib.bias_variance import decompose, polynomial_predictions
from prlib.plots.live import Live
from tests.support import chapter

pytestmark = pytest.mark.slow


@pytest.fixture(params=range(3), ids="seed{}".format)
def c(request):
    return chapter("03_bias_variance", request.param)


def readings(c, which, name, values):
    """The numbers in a live figure's description at each setting of one control, which is then put back."""
    live = [value for value in c.shown if isinstance(value, Live)][which]
    control, found = live.controls[name], []
    start = control.value
    for control.value in values:
        found.append([float(number) for number in re.findall(r"-?\d\.\d{3}", live.description)])
    control.value = start
    return np.array(found)


def test_training_error_only_falls_and_ends_below_the_noise(c):
    assert np.all(np.diff(list(c.training.values())) < 0) and c.training[18] < c.sigma**2 / 2
    assert c.training[1] == approx(c.by_degree[1].loss, rel=0.1)


def test_plain_powers_lose_to_a_lower_degree(c):
    six = np.mean((polynomial_predictions(c.x, c.y, c.x, 6) - c.y) ** 2)
    assert np.mean((c.fitted["prlib"] - c.y) ** 2) < six < np.mean((c.fitted["powers of x"] - c.y) ** 2) / 2


def test_more_readings_shrink_the_variance_and_leave_the_bias(c):
    few, many = readings(c, 0, "n", [30, 300])
    assert many[0] == approx(few[0], rel=0.02) and many[1] < few[1] / 4


def test_the_terms_add_up_and_one_reading_hides_the_noise_in_the_bias(c):
    assert c.bias_squared + c.variance + c.sigma**2 == approx(c.error, rel=0.03)
    many, one = decompose(c.predictions, c.y_test), decompose(c.predictions, c.y_test[0])
    assert (many.bias, many.variance, many.noise) == approx((c.bias_squared, c.variance, c.sigma**2), rel=0.03)
    assert one.bias == approx(many.bias + many.noise, rel=0.4) and one.variance == approx(many.variance)


def test_the_mean_of_few_fits_adds_their_variance_over_m_to_the_bias():
    fits = np.random.default_rng(0).normal(0, 2, (10, 5000))
    assert decompose(fits, np.zeros(5000)).bias == approx(4 / 10, rel=0.05)


def test_bias_falls_variance_rises_and_degree_six_is_best(c):
    bias, variance, loss = np.array([[t.bias, t.variance, t.loss] for t in c.by_degree.values()]).T
    assert np.all(np.diff(bias[:7]) < 0) and np.all(np.diff(variance) > 0) and loss.argmin() == 6
    assert bias[6:].max() < 0.01 and variance[18] > 2 * c.sigma**2 * 19 / 30


def test_the_question_at_one_point():
    assert (
        repr(decompose([[6.0], [10.0]], [[4], [6]], "squared"))
        == "loss 14.000 = bias 9.000 + variance 4.000 + noise 1.000"
    )


def test_the_formulas_hold_at_fixed_times_and_random_times_give_more(c):
    assert c.by_parameters["fixed"] == approx({p: c.sigma**2 * p / c.n for p in range(1, 9)}, rel=0.12)
    assert c.by_neighbours["fixed"] == approx({k: c.sigma**2 / k for k in (1, 3, 5, 9, 15)}, rel=0.2)
    excess = {p: c.by_parameters["random"][p] / fixed for p, fixed in c.by_parameters["fixed"].items()}
    assert min(excess.values()) > 1 and excess[2] > 2 * excess[7]
    assert all(c.by_neighbours["random"][k] > c.by_neighbours["fixed"][k] for k in (5, 9, 15))


def test_each_corner_is_what_its_title_says(c):
    *corners, baseline = c.terms.values()
    bias, variance = np.array([[t.bias, t.raw_variance] for t in corners]).T
    assert 3 * bias[:2].max() < bias[2:].min() and 2 * variance[[0, 2]].max() < variance[[1, 3]].min()
    assert all(t.raw_noise < t.loss < baseline.loss < 0.5 for t in corners)


def test_the_plain_sum_is_too_large_and_the_weighted_one_exact(c):
    for t in c.terms.values():
        assert t.bias + t.raw_variance + t.raw_noise > t.loss + 0.02
        assert t.bias + t.variance + t.noise == approx(t.loss, abs=1e-12)
    assert c.terms["15-NN"].noise > c.terms["Line"].noise > c.terms["always water"].noise
    assert c.B + c.c_V * c.V == approx(0.7)
    assert c.B + c.c_V * c.V + c.c_N * c.N == approx(1 - 0.8 * 0.3 - 0.2 * 0.5) and c.c_N < 0


def test_variance_stops_helping_as_trees_deepen(c):
    shallow, deep = readings(c, 1, "depth", [3, 12])[:, -2:]
    assert deep[1] < shallow[1] / 2 and deep[1] < deep[0] / 6


def test_the_bootstrap_keeps_the_ranking_but_books_noise_and_variance_as_bias(c):
    for terms in (c.fresh, c.resampled):
        assert max(terms, key=lambda name: terms[name].bias) == "line"
        assert max(terms, key=lambda name: terms[name].variance) == "1-NN"
    assert c.resampled["7-NN"].bias == approx(c.fresh["7-NN"].bias + c.sigma**2, rel=0.3)
    assert c.resampled["1-NN"].variance < 0.85 * c.fresh["1-NN"].variance
    assert c.resampled["1-NN"].bias > c.fresh["1-NN"].bias + 1.1 * c.sigma**2


def test_the_bootstrap_tends_to_overstate_the_variance_of_a_smooth_fit():
    rng, points = np.random.default_rng(0), np.linspace(0, 10, 50)
    x = rng.uniform(0, 10, (2000, 100))
    y, rows = np.sin(x) + rng.normal(0, 0.3, x.shape), rng.integers(100, size=(100, 100))
    resampled = [polynomial_predictions(x[k][rows], y[k][rows], points, 6).var(axis=0).mean() for k in range(100)]
    assert np.mean(resampled) > polynomial_predictions(x, y, points, 6).var(axis=0).mean()


def test_the_deep_tree_trades_bias_for_variance_on_the_vehicles(c):
    baseline, shallow, deep = c.vehicles.values()
    assert deep.loss < shallow.loss < baseline.loss and c.shapes.shape == (846, 18)
    assert deep.bias < shallow.bias - 0.1 and deep.variance > shallow.variance


def test_the_validation_curve_is_a_u_that_ends_no_better_than_the_baseline(c):
    training, validation = c.train_error.mean(axis=1), c.validation_error.mean(axis=1)
    assert 0 < validation.argmin() < 5 and validation.min() < 0.95 * c.progress.var() < validation[-1]
    assert training[-1] < training[0] / 20 and c.people.shape == (442, 10)


def test_only_the_deep_trees_learning_curves_are_still_apart(c):
    (fit, held), (deep_fit, deep_held) = ([1 - s.mean(axis=1) for s in scores] for _, *scores in c.curves.values())
    assert held[-1] - fit[-1] < 0.07 and fit[-1] > fit[0] and held[-1] == approx(held[-2], abs=0.05)
    assert deep_held[-1] - deep_fit[-1] > 0.1 and np.all(np.diff(deep_held) < -0.01)


def test_a_little_shrinkage_pays():
    estimates, factors = np.random.default_rng(0).normal(2, 1, (50_000, 1)), np.linspace(0, 1, 21)
    assert factors[np.argmin([decompose(factor * estimates, [2], "squared").loss for factor in factors])] == approx(
        4 / (4 + 1)
    )


def test_a_penalty_trades_variance_for_bias(c):
    bias, variance, _, error = readings(c, 2, "penalty", [0, 0.1, 0.3, 1, 1000]).T
    assert np.all(np.diff(variance) < 0) and np.all(np.diff(bias[1:]) > 0) and error.argmin() == 2
    assert bias[-1] == approx(c.by_degree[0].bias, rel=0.03)


def test_the_remedies_cut_variance_and_not_bias(c):
    (line, fed_line), (supple, fed, penalised), (tree, bag) = (g.values() for g in (c.stiff, c.supple, c.unstable))
    assert fed_line.bias == approx(line.bias, rel=0.02) and fed_line.loss > 0.97 * line.loss
    assert fed.loss < 1.1 * fed.noise and supple.loss - penalised.loss > (supple.loss - fed.loss) / 2
    assert bag.variance / tree.variance == approx(0.5, abs=0.1) and bag.bias == approx(tree.bias, abs=0.01)


def test_bagging_does_next_to_nothing_for_a_line():
    c = chapter("03_bias_variance")
    for y in c.recordings[:3]:
        gap = c.bagged(LinearRegression(), y) - polynomial_predictions(c.x, y, c.x_test, 1)
        assert np.mean(gap**2) < c.by_degree[1].loss / 50


def test_the_error_peaks_at_p_equal_n_unless_there_is_a_penalty(c):
    loss = {p: terms.loss for p, terms in c.plain.items()}
    dip = min(loss[p] for p in loss if p < 30)
    assert max(loss, key=loss.get) == 30 and loss[300] < dip < min(loss[1], loss[24]) and loss[1] < c.new_good.var()
    assert c.plain[30].variance > 0.9 * loss[30] and c.plain[300].variance < c.plain[12].variance
    assert max(c.penalised[p].loss for p in (27, 30, 33)) < c.penalised[16].loss
