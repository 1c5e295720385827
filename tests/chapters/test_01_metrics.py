"""Each conclusion that chapter 1 draws. Those about the method must hold for other seeds too."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from prlib.metrics import ConfusionMatrix
from prlib.plots.live import Live
from tests.support import chapter

pytestmark = pytest.mark.slow


@pytest.fixture(params=range(6), ids="seed{}".format)
def any_seed(request):
    return chapter("01_metrics", request.param)


@pytest.fixture
def shown():
    return chapter("01_metrics")


def counts_at(c, threshold):
    return ConfusionMatrix.from_labels(c.positive, c.scores >= threshold)[True]


def test_the_model_is_right_nine_times_in_ten_and_beats_the_baseline(any_seed):
    assert any_seed.tumour.accuracy == approx(0.9, abs=0.03)
    assert 1 / 3 < any_seed.positive.mean() < 0.4


def test_this_model_mostly_errs_by_missing_one_cancer_in_five(shown):
    assert shown.fn > 4 * shown.fp and shown.tumour.precision > 0.9
    assert 1 - shown.tumour.recall == approx(1 / 5, abs=0.02)


def test_the_other_positive_class_turns_the_ratios_round(any_seed):
    benign, malignant = any_seed.matrix["benign"], any_seed.tumour
    assert (benign.recall, benign.precision) == (malignant.specificity, malignant.npv)
    assert benign.f1 != malignant.f1 and benign.mcc == approx(malignant.mcc)


def test_constant_answers_win_accuracy_and_recall_but_fool_no_summary(shown):
    def winner(name):
        return max(shown.rivals, key=lambda who: np.nan_to_num(getattr(shown.rivals[who], name)))

    assert (winner("accuracy"), winner("recall")) == ("always 'healthy'", "always 'ill'")
    assert {winner(name) for name in ("f1", "balanced_accuracy", "mcc")} == {"the test"}
    assert [counts.balanced_accuracy for counts in shown.rivals.values()][1:] == [0.5] * 3


def test_mcc_is_a_correlation(any_seed):
    assert any_seed.tumour.mcc == approx(np.corrcoef(any_seed.positive, any_seed.called)[0, 1])


def test_bayes_gives_back_the_precision_and_a_rare_illness_ruins_it(any_seed):
    c, t = any_seed, any_seed.tumour
    assert c.ppv(t.recall, t.specificity, c.positive.mean()) == approx(t.precision)
    assert c.ppv(t.recall, t.specificity, 0.01) < 0.3


def test_specificity_does_more_for_the_ppv_than_sensitivity(shown):
    assert shown.ppv(0.99, 0.9, 0.01) == approx(9.9 / 108.9)
    assert shown.ppv(0.9, 0.99, 0.01) == approx(0.5, abs=0.03)


def test_a_misread_layout_swaps_precision_and_recall_but_spares_f1(shown):
    right, misread = shown.fruit.report(), ConfusionMatrix.from_counts(shown.table, rows="true").report()
    assert list(misread.precision) == list(right.recall) and list(misread.f1) == list(right.f1)
    assert right.fp.sum() == right.fn.sum() == 26
    assert (right.recall.idxmax(), right.precision.idxmax()) == ("Apple", "Orange")


def test_only_the_macro_average_shows_the_lost_digits(any_seed):
    digits = any_seed.digits
    micro, weighted, macro = (digits.average("f1", how) for how in ("micro", "weighted", "macro"))
    assert micro == approx(digits.accuracy) and weighted > 0.9 and macro < weighted - 0.08
    assert digits.report().recall[7:].mean() < 0.55 < 0.85 < digits.report().recall[:7].min()


def test_lowering_the_threshold_trades_misses_for_false_alarms(any_seed):
    steps = [counts_at(any_seed, t) for t in sorted(any_seed.scores, reverse=True)[::3]]
    assert min(np.diff([c.recall for c in steps])) >= 0 and min(np.diff([c.fp for c in steps])) >= 0
    changes = np.diff([c.precision for c in steps])
    assert (changes < 0).mean() > 0.5 and (changes > 0).any()


def test_three_misses_cost_46_false_alarms(shown):
    assert min(c.fp for step in range(51) if (c := counts_at(shown, step / 50)).fn <= 3) == 46


def test_auc_counts_pairs_and_hard_labels_lose_the_ranking(any_seed):
    c = any_seed
    assert c.auc == approx(metrics.roc_auc_score(c.positive, c.scores))
    assert metrics.roc_auc_score(c.positive, -c.scores) == approx(1 - c.auc)
    assert metrics.roc_auc_score(c.positive, c.called) == approx(c.tumour.balanced_accuracy)


def test_squared_scores_keep_the_auc_and_lose_recall(any_seed):
    c = any_seed
    assert metrics.roc_auc_score(c.positive, c.scores**2) == approx(c.auc)
    assert metrics.recall_score(c.positive, c.scores**2 >= 0.5) < c.tumour.recall


def test_prevalence_moves_precision_but_not_the_roc_curve(any_seed):
    c = any_seed
    assert np.average(c.positive, weights=c.weights) == approx(0.01)
    assert metrics.roc_auc_score(c.positive, c.scores, sample_weight=c.weights) == approx(c.auc)
    plain = metrics.average_precision_score(c.positive, c.scores)
    assert plain == approx(np.mean([counts_at(c, score).precision for score in c.scores[c.positive]]))
    assert metrics.average_precision_score(c.positive, c.scores, sample_weight=c.weights) < plain - 0.15


def test_the_threshold_from_costs_lands_in_the_valley(any_seed):
    cost = any_seed.cost
    assert cost(0.1) < 0.75 * min(cost(0.5), cost(0))
    assert cost(0.1) < 1.3 * min(map(cost, np.linspace(0, 1, 201)))


def test_here_the_usual_threshold_is_dearer_than_the_baseline(shown):
    assert shown.cost(0.1) < shown.cost(0.5) / 2 and shown.cost(0.5) > shown.cost(0)


def test_wilsons_interval_keeps_its_promise_where_walds_does_not(shown):
    assert shown.wilson(shown.tp, shown.tp + shown.fn) == approx(tuple(shown.theirs), abs=1e-5)
    assert shown.coverage["Wilson"].min() > 0.89 and shown.coverage["Wilson"].mean() == approx(0.95, abs=0.01)
    assert shown.coverage["Wald"][-1] == approx(1 - 0.99**20, abs=0.001)  # it fails whenever all 20 are found


def test_four_times_the_cases_halve_the_interval(shown):
    assert np.ptp(shown.wilson(4 * 84, 4 * 106)) == approx(np.ptp(shown.wilson(84, 106)) / 2, rel=0.02)


def test_it_has_four_live_figures(shown):
    assert sum(isinstance(value, Live) for value in shown.shown) == 4
