"""Each conclusion that chapter 2 draws. Those about the method must hold for other seeds too."""

from math import comb

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn import model_selection as ms
from sklearn.neighbors import KNeighborsClassifier

from prlib.plots import validation as plots
from prlib.practice.flashcards import load_cards
from prlib.validation import BootstrapError, LeavePairOut
from tests.support import chapter

pytestmark = pytest.mark.slow

FOLDS = ["5-fold", "10-fold", "leave-one-out"]


@pytest.fixture(params=range(2), ids="seed{}".format)
def any_seed(request):
    return chapter("02_validation", request.param)


@pytest.fixture
def shown():
    return chapter("02_validation")


def test_the_three_engineers(shown):
    c = shown
    assert c.error(c.X, c.y, c.everyone, c.everyone) == 0 and np.sum(c.predicted == c.y) == 172
    assert 1 - c.in_file_order == approx(0.543, abs=5e-4) == ms.cross_val_score(c.one_nn, c.X, c.y, cv=5).mean()
    assert 0 < c.baseline - c.in_file_order < 0.01
    assert np.mean(abs(c.closest - c.everyone) == 1) > 0.4  # by chance it would be 1%


def test_the_model_that_overfits_most_is_flattered_most_and_is_still_the_best(any_seed):
    gaps = any_seed.unseen - any_seed.seen
    assert gaps.argmax() == any_seed.unseen.argmin() == 0 and gaps[0] > 3 * abs(gaps[-1])


def test_a_split_is_a_lottery_and_more_training_data_helps(any_seed):
    half, more = any_seed.lottery.values()
    assert max(half) > 2 * min(half) and max(more) > 2 * min(more) and np.mean(more) < np.mean(half)


def test_k_fold_by_hand_is_scikit_learns(any_seed):
    assert any_seed.by_hand == approx(any_seed.theirs)
    for n, k in [(22, 5), (7, 7), (208, 10)]:
        for ours, theirs in zip(any_seed.k_fold(n, k), ms.KFold(k).split(range(n)), strict=True):
            assert list(map(list, ours)) == list(map(list, theirs))


def test_plain_folds_get_every_iris_wrong(shown):
    assert ms.cross_val_score(shown.one_nn, shown.flowers, shown.species, cv=ms.KFold(3)).max() == 0
    assert ms.cross_val_score(shown.one_nn, shown.flowers, shown.species, cv=ms.StratifiedKFold(3)).mean() > 0.95


def test_shuffling_flatters_with_patients_and_with_time(any_seed):
    c = any_seed
    assert c.by_scan < 0.1 and c.by_patient == approx(0.5, abs=0.12)
    assert c.shuffled < np.mean(~c.busier) - 0.05 and c.cv_error(c.week, c.busier, c.forward) > c.always_busier
    assert min(len(test) for _, test in c.forward) > 2 * 52


def test_the_mean_of_the_folds_f1_is_tp_over_n(shown):
    mine, said = shown.mine[::8], shown.said_mine[::8]
    each = [metrics.f1_score([a], [b], zero_division=0) for a, b in zip(mine, said, strict=True)]
    assert np.mean(each) == approx(np.mean(mine & said))


def test_pooling_reverses_every_pair_and_leave_pair_out_ties_them(shown):
    assert shown.pooled == approx([4 / 9] * 6 + [3 / 9] * 4)
    assert shown.credit == [0.5] * 24 == list(shown.as_splitter)
    assert LeavePairOut().get_n_splits(shown.X, shown.y) == 111 * 97 == 10_767 and comb(208, 2) == 21_528


def test_the_interval_for_f1_is_scipys_and_about_a_tenth_wide(any_seed):
    c = any_seed
    low, high = np.percentile(c.f1s, [2.5, 97.5])
    assert np.mean(c.distinct) == approx(0.632, abs=0.005)
    assert c.measured == approx(metrics.f1_score(c.cancer, c.called))
    assert (low, high) == approx(tuple(c.by_scipy.confidence_interval), abs=0.01) and 0.08 < high - low < 0.13
    assert abs(c.f1s.mean() - c.measured) < c.f1s.std() / 10


def test_the_bootstrap_errors_by_hand(any_seed):
    c = any_seed
    assert np.mean(c.wrong / c.omitted) == approx(c.sonar.out_of_bag) and c.sonar.out_of_bag > 36 / 208
    assert c.noise.e632 == approx(0.316, abs=0.015) and c.noise.e632_plus == approx(0.5, abs=0.03)
    for e in (c.noise, c.sonar):
        assert c.e632_plus(e.apparent, e.out_of_bag, e.no_information) == approx(e.e632_plus)


@pytest.mark.parametrize(
    ("errors", "expected"),
    [
        ((0.1, 0.3, 0.5), 0.1 + 0.2 * 0.632 / 0.816),  # r = 1/2, in the short formula
        ((0.1, 0.6, 0.5), 0.632 * 0.6 + 0.368 * 0.5),  # past the no-information error
        ((0.5, 0.6, 0.4), 0.368 * 0.5 + 0.632 * 0.6),  # r = 0
        ((0.5, 0.3, 0.4), 0.368 * 0.5 + 0.632 * 0.3),  # r = 0, though the ratio is positive
    ],
)
def test_the_edge_cases_of_632_plus(shown, errors, expected):
    assert shown.e632_plus(*errors) == approx(expected) == BootstrapError(*errors).e632_plus


def test_where_the_two_estimates_agree_and_where_they_are_furthest_apart():
    stops = np.arange(11) / 20
    gaps = {(a, o): (e := BootstrapError(a, o, 0.5)).e632_plus - e.e632 for a in stops for o in stops}
    assert all((gap == 0) == (o <= a) for (a, o), gap in gaps.items()) and max(gaps, key=gaps.get) == (0, 0.5)


def test_which_schemes_test_each_case_once_and_keep_patients_together():
    live, said = plots.scheme_explorer(), {}
    for scheme, _ in live.controls["scheme"].options:
        said[scheme] = live.draw(scheme=scheme, k=5)
    assert [name for name in said if "exactly once" in said[name]] == [
        "k-fold",
        "stratified",
        "grouped",
        "leave-one-out",
    ]
    assert [name for name in said if "No patient" in said[name]] == ["grouped"]


def test_splits_are_noisiest_and_more_than_five_folds_gain_little(any_seed):
    for study in any_seed.studies.values():
        r = study.report()
        assert r.spread["70% split"] > r.spread["50% split"] > 1.1 * r.spread[FOLDS].max()
        assert r.spread[FOLDS].max() < 1.1 * r.spread[FOLDS].min() and r.bias[FOLDS].abs().max() < 0.035
        assert r.rms.to_numpy() ** 2 == approx(r.bias.to_numpy() ** 2 + r.spread.to_numpy() ** 2)


def test_the_bootstrap_trades_bias_for_spread(any_seed):
    for (model, n), study in any_seed.studies.items():
        r = study.report()
        assert r.bias["training set"] < -0.01 and r.bias["out-of-bag"] > 0
        assert r.spread[["out-of-bag", ".632", ".632+"]].max() < r.spread[FOLDS].min()
        if model == "1-NN":
            assert r.bias["training set"] == approx(-study.truth.mean())
            assert r.bias[".632"] < -0.06 and r.bias[".632"] + 0.03 < r.bias[".632+"] < (-0.015 if n > 20 else 0.01)
        else:
            assert abs(r.bias[".632"]) < 0.015 and r.rms[".632"] < r.rms[FOLDS].min()


def test_more_cases_do_more_than_a_better_scheme(any_seed):
    for model in ("nearest mean", "1-NN"):
        few, many = (any_seed.studies[model, n].report().rms for n in (40, 80))
        assert few.min() > 0.05 and many["5-fold"] < few.min()


def test_leave_pair_out_is_nearly_unbiased_and_misses_by_the_least(any_seed):
    r = any_seed.ranking.report()
    assert r.bias["leave-one-out"] == approx(-0.04, abs=0.012) and abs(r.bias["leave-pair-out"]) < 0.015
    assert r.rms.idxmin() == "leave-pair-out" and r.fits["leave-pair-out"] == 100


def test_selecting_before_the_split_finds_a_signal_in_noise(any_seed):
    assert np.mean(any_seed.leaky) < 0.05 and max(any_seed.leaky) <= 0.1
    assert np.mean(any_seed.honest) == approx(0.5, abs=0.07)


def test_tuning_helps_but_more_than_half_of_the_gain_is_luck(any_seed):
    c = any_seed
    assert 0 < c.delivered[0] - c.delivered[-1] < (c.reported[0] - c.reported[-1]) / 2
    assert c.paid > 1.05 * c.promised
    assert np.mean(c.best) < 0.4 and np.mean(c.nested) == approx(0.5, abs=0.05)


def test_the_tuned_threshold_promised_about_a_tenth_too_little(shown):
    assert 1 - shown.promised / shown.paid == approx(0.1, abs=0.03)


def test_nesting_took_105_fits(shown):
    fits = []

    class Counted(KNeighborsClassifier):
        def fit(self, X, y):
            fits.append(len(y))
            return super().fit(X, y)

    ms.cross_val_score(
        ms.GridSearchCV(Counted(), shown.grid.param_grid, cv=shown.five), shown.X, shown.y, cv=shown.five
    )
    assert len(fits) == 105


def test_the_numbers_on_the_cards():
    backs = {card.id.partition("/")[2]: card.back for card in load_cards("validation")}
    *most, last = (str(len(test)) for _, test in ms.KFold(5).split(range(23)))
    assert f"{', '.join(most)} and {last}" in backs["remainder"]
    assert f"{LeavePairOut().get_n_splits(y=[1] * 30 + [0] * 70):,}" in backs["leave-pair-out-cost"]
    assert all(f"{1 - np.exp(-1):.1%}" in backs[name] for name in ("coverage", "out-of-bag-bias"))
    assert all(
        f"{weight:.3f}" in backs[name] for weight in (np.exp(-1), 1 - np.exp(-1)) for name in ("e632", "e632-plus")
    )
    assert f"{BootstrapError(0, 0.5, 0.5).e632:.3f}" in backs["e632-fails"]
