"""Calculator routes and slips for the validation sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip


def folds_answer(g, largest):
    return {"largest_fold": largest, "its_training_set": g["n"] - largest, "predictions": g["n"]}


@route("fold_sizes")
def remainder_spread_over_folds(g, r):
    return folds_answer(g, math.ceil(g["n"] / g["k"]))


@slip("fold_sizes")
def fold_size_rounded_down(g, r):
    return folds_answer(g, g["n"] // g["k"])


@slip("fold_sizes")
def remainder_all_in_one_fold(g, r):
    return folds_answer(g, g["n"] // g["k"] + g["n"] % g["k"])


@slip("fold_sizes")
def every_fold_as_large_as_the_largest(g, r):
    answer = remainder_spread_over_folds(g, r)
    return {**answer, "predictions": g["k"] * answer["largest_fold"]}


def neighbour_mistakes(g):
    cases = list(zip(g["x"], g["labels"], strict=True))
    mistakes = 0
    for index, (x, label) in enumerate(cases):
        others = cases[:index] + cases[index + 1 :]
        _, nearest_label = min((abs(other_x - x), other_label) for other_x, other_label in others)
        mistakes += nearest_label != label
    return mistakes


@route("left_out_error")
def nearest_other_case(g, r):
    return neighbour_mistakes(g) / len(g["x"])


@slip("left_out_error")
def case_is_its_own_neighbour(g, r):
    return 0


@slip("left_out_error")
def accuracy_for_error(g, r):
    return 1 - nearest_other_case(g, r)


@slip("left_out_error")
def divided_by_the_training_size(g, r):
    return neighbour_mistakes(g) / (len(g["x"]) - 1)


def written_rates(g, r):
    return r(g["tp"] / (g["tp"] + g["fp"])), r(g["tp"] / (g["tp"] + g["fn"]))


def number_of_folds(g):
    return g["tp"] + g["fp"] + g["fn"] + g["tn"]


@route("left_out_f1")
def pooled_counts(g, r):
    return 2 * g["tp"] / (2 * g["tp"] + g["fp"] + g["fn"])


@route("left_out_f1")
def pooled_precision_and_recall(g, r):
    precision, recall = written_rates(g, r)
    return 2 * precision * recall / (precision + recall)


@slip("left_out_f1")
def mean_of_fold_f1s_with_undefined_as_zero(g, r):
    return g["tp"] / number_of_folds(g)


@slip("left_out_f1")
def share_of_right_folds(g, r):
    return (g["tp"] + g["tn"]) / number_of_folds(g)


@slip("left_out_f1")
def arithmetic_mean_of_rates(g, r):
    return sum(written_rates(g, r)) / 2


@route("scheme_costs")
def fits_by_formula(g, r):
    return {
        "k_fold": g["k"],
        "leave_one_out": g["positives"] + g["negatives"],
        "leave_pair_out": g["positives"] * g["negatives"],
    }


@slip("scheme_costs")
def every_pair_of_cases(g, r):
    return {**fits_by_formula(g, r), "leave_pair_out": math.comb(g["positives"] + g["negatives"], 2)}


@slip("scheme_costs")
def cases_split_into_pairs(g, r):
    return {**fits_by_formula(g, r), "leave_pair_out": (g["positives"] + g["negatives"]) // 2}


@slip("scheme_costs")
def training_size_for_fits(g, r):
    return {**fits_by_formula(g, r), "leave_one_out": g["positives"] + g["negatives"] - 1}


def wins_and_ties(g):
    wins = sum(positive > negative for positive, negative in g["scores"])
    ties = sum(positive == negative for positive, negative in g["scores"])
    return wins, ties


@route("pair_out_auc")
def wins_and_half_the_ties(g, r):
    wins, ties = wins_and_ties(g)
    return (wins + ties / 2) / len(g["scores"])


@slip("pair_out_auc")
def ties_counted_as_losses(g, r):
    wins, _ = wins_and_ties(g)
    return wins / len(g["scores"])


@slip("pair_out_auc")
def ties_counted_as_wins(g, r):
    return sum(wins_and_ties(g)) / len(g["scores"])


@slip("pair_out_auc")
def tied_pairs_dropped(g, r):
    wins, ties = wins_and_ties(g)
    return wins / (len(g["scores"]) - ties)


@route("resample_coverage")
def one_draw_then_the_power(g, r):
    missed_once = r(1 - 1 / g["n"])
    return 1 - r(missed_once ** g["n"])


@route("resample_coverage")
def power_of_the_fraction(g, r):
    return 1 - r(((g["n"] - 1) / g["n"]) ** g["n"])


@slip("resample_coverage")
def limit_for_large_samples(g, r):
    return 0.632


@slip("resample_coverage")
def chance_of_being_left_out(g, r):
    return r(1 - 1 / g["n"]) ** g["n"]


@slip("resample_coverage")
def chance_in_a_single_draw(g, r):
    return 1 / g["n"]


def mean_and_squares(g, r):
    """Give the resamples' mean, and their sum of squared deviations from it."""
    mean = r(sum(g["resampled"]) / len(g["resampled"]))
    return mean, r(sum(r((value - mean) ** 2) for value in g["resampled"]))


@route("resampled_statistic")
def deviations_from_the_mean(g, r):
    mean, squares = mean_and_squares(g, r)
    return {"bias": mean - g["measured"], "standard_error": math.sqrt(r(squares / (len(g["resampled"]) - 1)))}


@slip("resampled_statistic")
def bias_with_sign_reversed(g, r):
    answer = deviations_from_the_mean(g, r)
    return {**answer, "bias": -answer["bias"]}


@slip("resampled_statistic")
def spread_divided_by_root_of_resamples(g, r):
    answer = deviations_from_the_mean(g, r)
    return {**answer, "standard_error": r(answer["standard_error"]) / r(math.sqrt(len(g["resampled"])))}


@slip("resampled_statistic")
def deviations_from_the_measured_value(g, r):
    squares = sum((value - g["measured"]) ** 2 for value in g["resampled"])
    return {**deviations_from_the_mean(g, r), "standard_error": math.sqrt(r(squares / (len(g["resampled"]) - 1)))}


def mean_error_rate(groups, r):
    rates = []
    for outcomes in groups:
        out_of_bag = len(outcomes) - outcomes.count("in")
        if out_of_bag:
            rates.append(r(outcomes.count("wrong") / out_of_bag))
    return sum(rates) / len(rates)


def all_cells(g):
    return [outcome for row in g["outcomes"] for outcome in row]


@route("out_of_bag_by_hand")
def mean_over_cases(g, r):
    return mean_error_rate(zip(*g["outcomes"], strict=True), r)


@slip("out_of_bag_by_hand")
def out_of_bag_calls_pooled(g, r):
    cells = all_cells(g)
    return cells.count("wrong") / (len(cells) - cells.count("in"))


@slip("out_of_bag_by_hand")
def mean_over_resamples(g, r):
    return mean_error_rate(g["outcomes"], r)


@slip("out_of_bag_by_hand")
def cases_in_the_bag_counted_too(g, r):
    cells = all_cells(g)
    return cells.count("wrong") / len(cells)


@route("no_information_error")
def both_kinds_of_error(g, r):
    return r(g["truly"] * (1 - g["called"])) + r((1 - g["truly"]) * g["called"])


@slip("no_information_error")
def positive_class_only(g, r):
    return g["truly"] * (1 - g["called"])


@slip("no_information_error")
def chance_agreement_for_error(g, r):
    return r(g["truly"] * g["called"]) + r((1 - g["truly"]) * (1 - g["called"]))


@slip("no_information_error")
def error_of_the_majority_class(g, r):
    return min(g["truly"], 1 - g["truly"])


def mixed_error(g, weight, r):
    return r((1 - weight) * g["apparent"]) + r(weight * g["out_of_bag"])


def overfitting_rate(g):
    return min(1, max(0, (g["out_of_bag"] - g["apparent"]) / (g["no_information"] - g["apparent"])))


def plus_weight(rate, r):
    return r(0.632 / r(1 - 0.368 * r(rate)))


def estimates_at_rate(g, rate, r):
    return {"e632": mixed_error(g, 0.632, r), "r": rate, "e632_plus": mixed_error(g, plus_weight(rate, r), r)}


@route("corrected_errors")
def plus_as_a_weighted_mean(g, r):
    if g["out_of_bag"] > g["no_information"]:
        return plus_as_a_correction(g, r)
    return estimates_at_rate(g, overfitting_rate(g), r)


@route("corrected_errors")
def plus_as_a_correction(g, r):
    e632 = 0.368 * g["apparent"] + 0.632 * g["out_of_bag"]
    rate = overfitting_rate(g)
    gap = min(g["out_of_bag"], g["no_information"]) - g["apparent"]
    return {"e632": e632, "r": rate, "e632_plus": r(e632) + r((plus_weight(rate, r) - 0.632) * gap)}


@slip("corrected_errors")
def larger_weight_on_the_apparent_error(g, r):
    rate = overfitting_rate(g)
    return {"e632": mixed_error(g, 0.368, r), "r": rate, "e632_plus": mixed_error(g, 1 - plus_weight(rate, r), r)}


@slip("corrected_errors")
def rate_used_as_the_weight(g, r):
    rate = overfitting_rate(g)
    return {"e632": mixed_error(g, 0.632, r), "r": rate, "e632_plus": mixed_error(g, r(rate), r)}


@slip("corrected_errors")
def rate_over_the_whole_no_information_error(g, r):
    return estimates_at_rate(g, (g["out_of_bag"] - g["apparent"]) / g["no_information"], r)


@route("nested_fit_count")
def search_and_refit_in_each_fold(g, r):
    return g["outer"] * (g["candidates"] * g["inner"] + 1)


@slip("nested_fit_count")
def winner_never_refitted(g, r):
    return g["outer"] * g["candidates"] * g["inner"]


@slip("nested_fit_count")
def winner_refitted_only_once(g, r):
    return g["outer"] * g["candidates"] * g["inner"] + 1


@slip("nested_fit_count")
def every_candidate_refitted(g, r):
    return g["outer"] * g["candidates"] * (g["inner"] + 1)
