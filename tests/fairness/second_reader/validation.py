"""Calculator routes and slips for the validation sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip


def folds(g, largest):
    return {"largest_fold": largest, "its_training_set": g["n"] - largest, "predictions": g["n"]}


@route("fold_sizes")
def remainder_spread_over_folds(g, r):
    return folds(g, math.ceil(g["n"] / g["k"]))


@slip("fold_sizes")
def fold_size_rounded_down(g, r):
    return folds(g, g["n"] // g["k"])


@slip("fold_sizes")
def remainder_put_in_one_fold(g, r):
    return folds(g, g["n"] // g["k"] + g["n"] % g["k"])


@slip("fold_sizes")
def every_fold_as_large_as_the_largest(g, r):
    answer = remainder_spread_over_folds(g, r)
    return answer | {"predictions": g["k"] * answer["largest_fold"]}


@slip("fold_sizes")
def every_model_predicts_every_case(g, r):
    return remainder_spread_over_folds(g, r) | {"predictions": g["k"] * g["n"]}


@slip("fold_sizes")
def one_prediction_per_model(g, r):
    return remainder_spread_over_folds(g, r) | {"predictions": g["k"]}


def neighbour_errors(g, voters=1):
    cases = list(zip(g["x"], g["labels"], strict=True))
    errors = 0
    for index, (x, label) in enumerate(cases):
        others = sorted((abs(x - other), vote) for other, vote in cases[:index] + cases[index + 1 :])
        agreeing = sum(vote == label for _, vote in others[:voters])
        errors += agreeing < voters / 2
    return errors


@route("left_out_error")
def nearest_other_case(g, r):
    return neighbour_errors(g) / len(g["x"])


@slip("left_out_error")
def accuracy_given_for_error(g, r):
    return 1 - neighbour_errors(g) / len(g["x"])


@slip("left_out_error")
def case_is_its_own_neighbour(g, r):
    return 0


@slip("left_out_error")
def errors_over_training_size(g, r):
    return neighbour_errors(g) / (len(g["x"]) - 1)


@slip("left_out_error")
def errors_left_as_a_count(g, r):
    return neighbour_errors(g)


def written_shares(g, r):
    return r(g["tp"] / (g["tp"] + g["fp"])), r(g["tp"] / (g["tp"] + g["fn"]))


@route("left_out_f1")
def pooled_counts(g, r):
    return 2 * g["tp"] / (2 * g["tp"] + g["fp"] + g["fn"])


@route("left_out_f1")
def pooled_precision_and_recall(g, r):
    precision, recall = written_shares(g, r)
    return 2 * precision * recall / (precision + recall)


@slip("left_out_f1")
def every_right_fold_scores_one(g, r):
    """This is the accuracy."""
    return (g["tp"] + g["tn"]) / (g["tp"] + g["fp"] + g["fn"] + g["tn"])


@slip("left_out_f1")
def fold_f1s_averaged_with_undefined_as_zero(g, r):
    return g["tp"] / (g["tp"] + g["fp"] + g["fn"] + g["tn"])


@slip("left_out_f1")
def fold_f1s_averaged_without_the_undefined(g, r):
    return g["tp"] / (g["tp"] + g["fp"] + g["fn"])


@slip("left_out_f1")
def plain_mean_of_precision_and_recall(g, r):
    return sum(written_shares(g, r)) / 2


@slip("left_out_f1")
def f1_without_its_two(g, r):
    return pooled_precision_and_recall(g, r) / 2


@route("scheme_costs")
def folds_cases_and_pairs(g, r):
    positives, negatives = g["positives"], g["negatives"]
    return {"k_fold": g["k"], "leave_one_out": positives + negatives, "leave_pair_out": positives * negatives}


@slip("scheme_costs")
def pairs_of_any_two_cases(g, r):
    return folds_cases_and_pairs(g, r) | {"leave_pair_out": math.comb(g["positives"] + g["negatives"], 2)}


@slip("scheme_costs")
def cases_split_into_disjoint_pairs(g, r):
    return folds_cases_and_pairs(g, r) | {"leave_pair_out": (g["positives"] + g["negatives"]) // 2}


@slip("scheme_costs")
def training_size_given_for_fits(g, r):
    return folds_cases_and_pairs(g, r) | {"leave_one_out": g["positives"] + g["negatives"] - 1}


@slip("scheme_costs")
def mixed_pairs_halved(g, r):
    return folds_cases_and_pairs(g, r) | {"leave_pair_out": g["positives"] * g["negatives"] // 2}


def share_won(pairs, tie):
    wins = sum(positive > negative for positive, negative in pairs)
    ties = sum(positive == negative for positive, negative in pairs)
    return (wins + tie * ties) / len(pairs)


@route("pair_out_auc")
def cells_counted(g, r):
    return share_won(g["scores"], tie=0.5)


@route("pair_out_auc")
def mean_of_the_rows(g, r):
    rows = [g["scores"][start : start + 4] for start in range(0, len(g["scores"]), 4)]
    return sum(r(share_won(row, tie=0.5)) for row in rows) / len(rows)


@slip("pair_out_auc")
def tie_counted_as_loss(g, r):
    return share_won(g["scores"], tie=0)


@slip("pair_out_auc")
def tie_counted_as_win(g, r):
    return share_won(g["scores"], tie=1)


@slip("pair_out_auc")
def tied_cells_dropped(g, r):
    return share_won([(positive, negative) for positive, negative in g["scores"] if positive != negative], tie=0)


@slip("pair_out_auc")
def cell_read_backwards(g, r):
    return share_won([(negative, positive) for positive, negative in g["scores"]], tie=0.5)


@slip("pair_out_auc")
def scores_pooled_across_fits(g, r):
    return share_won([(positive, negative) for positive, _ in g["scores"] for _, negative in g["scores"]], tie=0.5)


@route("resample_coverage")
def power_in_one_go(g, r):
    return 1 - r((1 - 1 / g["n"]) ** g["n"])


@route("resample_coverage")
def one_miss_written_down_first(g, r):
    return 1 - r(r((g["n"] - 1) / g["n"]) ** g["n"])


@slip("resample_coverage")
def limit_quoted(g, r):
    return 0.632


@slip("resample_coverage")
def chance_of_being_left_out(g, r):
    return r(1 - 1 / g["n"]) ** g["n"]


@slip("resample_coverage")
def one_draw_only(g, r):
    return 1 / g["n"]


@slip("resample_coverage")
def drawn_exactly_once(g, r):
    return r(1 - 1 / g["n"]) ** (g["n"] - 1)


def resampled_mean(g, r):
    return r(sum(g["resampled"]) / len(g["resampled"]))


def resampled_variance(g, centre, r, lost=1):
    squares = r(sum(r((value - centre) ** 2) for value in g["resampled"]))
    return r(squares / (len(g["resampled"]) - lost))


@route("resampled_statistic")
def deviations_from_resampled_mean(g, r):
    mean = resampled_mean(g, r)
    return {"bias": mean - g["measured"], "standard_error": math.sqrt(resampled_variance(g, mean, r))}


@route("resampled_statistic")
def sum_of_squares_shortcut(g, r):
    values = g["resampled"]
    squares = sum(value**2 for value in values) - r(sum(values) ** 2 / len(values))
    return {"bias": resampled_mean(g, r) - g["measured"], "standard_error": math.sqrt(r(squares / (len(values) - 1)))}


@slip("resampled_statistic")
def spread_divided_by_root_of_resamples(g, r):
    answer = deviations_from_resampled_mean(g, r)
    return answer | {"standard_error": r(answer["standard_error"]) / r(math.sqrt(len(g["resampled"])))}


@slip("resampled_statistic")
def bias_with_wrong_sign(g, r):
    return deviations_from_resampled_mean(g, r) | {"bias": g["measured"] - resampled_mean(g, r)}


@slip("resampled_statistic")
def variance_given_for_standard_error(g, r):
    return deviations_from_resampled_mean(g, r) | {"standard_error": resampled_variance(g, resampled_mean(g, r), r)}


@slip("resampled_statistic")
def deviations_from_measured_value(g, r):
    variance = resampled_variance(g, g["measured"], r)
    return deviations_from_resampled_mean(g, r) | {"standard_error": math.sqrt(variance)}


@slip("resampled_statistic")
def squares_divided_by_all_resamples(g, r):
    variance = resampled_variance(g, resampled_mean(g, r), r, lost=0)
    return deviations_from_resampled_mean(g, r) | {"standard_error": math.sqrt(variance)}


def out_of_bag_tallies(lines):
    """The wrong calls and all calls of each row or column that has any."""
    return [(line.count("wrong"), len(line) - line.count("in")) for line in lines if line.count("in") < len(line)]


def tallies_by_case(g):
    return out_of_bag_tallies(zip(*g["outcomes"], strict=True))


def mean_rate(tallies, r):
    return sum(r(wrong / calls) for wrong, calls in tallies) / len(tallies)


@route("out_of_bag_by_hand")
def mean_over_cases(g, r):
    return mean_rate(tallies_by_case(g), r)


@route("out_of_bag_by_hand")
def mean_over_cases_in_fractions(g, r):
    tallies = tallies_by_case(g)
    return sum(wrong / calls for wrong, calls in tallies) / len(tallies)


@slip("out_of_bag_by_hand")
def all_calls_pooled(g, r):
    tallies = tallies_by_case(g)
    return sum(wrong for wrong, _ in tallies) / sum(calls for _, calls in tallies)


@slip("out_of_bag_by_hand")
def mean_over_resamples(g, r):
    return mean_rate(out_of_bag_tallies(g["outcomes"]), r)


@slip("out_of_bag_by_hand")
def in_bag_cells_counted_as_right(g, r):
    return sum(row.count("wrong") for row in g["outcomes"]) / sum(len(row) for row in g["outcomes"])


@slip("out_of_bag_by_hand")
def majority_vote_per_case(g, r):
    tallies = tallies_by_case(g)
    return sum(wrong > calls / 2 for wrong, calls in tallies) / len(tallies)


@slip("out_of_bag_by_hand")
def out_of_bag_accuracy(g, r):
    return mean_rate([(calls - wrong, calls) for wrong, calls in tallies_by_case(g)], r)


@route("no_information_error")
def two_ways_to_disagree(g, r):
    return r(g["truly"] * (1 - g["called"])) + r((1 - g["truly"]) * g["called"])


@route("no_information_error")
def one_less_chance_agreement(g, r):
    return 1 - chance_agreement(g, r)


@slip("no_information_error")
def positive_class_only(g, r):
    return g["truly"] * (1 - g["called"])


@slip("no_information_error")
def chance_agreement(g, r):
    return r(g["truly"] * g["called"]) + r((1 - g["truly"]) * (1 - g["called"]))


@slip("no_information_error")
def error_of_the_majority_guess(g, r):
    return min(g["truly"], 1 - g["truly"])


@slip("no_information_error")
def true_shares_used_twice(g, r):
    return 2 * r(g["truly"] * (1 - g["truly"]))


def mixed(g, weight, r):
    return r((1 - weight) * g["apparent"]) + r(weight * g["out_of_bag"])


def overfitting_rate(g):
    return (g["out_of_bag"] - g["apparent"]) / (g["no_information"] - g["apparent"])


def plus_weight(rate, r):
    return r(0.632 / r(1 - 0.368 * r(rate)))


def estimates(g, rate, r):
    return {"e632": mixed(g, 0.632, r), "r": rate, "e632_plus": mixed(g, plus_weight(rate, r), r)}


@route("corrected_errors")
def plus_as_a_new_mix(g, r):
    return estimates(g, overfitting_rate(g), r)


@route("corrected_errors")
def plus_as_a_correction(g, r):
    e632 = 0.368 * g["apparent"] + 0.632 * g["out_of_bag"]
    rate = overfitting_rate(g)
    weight = r(0.632 / (1 - 0.368 * r(rate)))
    correction = r((weight - 0.632) * (min(g["out_of_bag"], g["no_information"]) - g["apparent"]))
    return {"e632": e632, "r": rate, "e632_plus": r(e632) + correction}


@slip("corrected_errors")
def larger_weight_on_apparent_error(g, r):
    rate = overfitting_rate(g)
    return {"e632": mixed(g, 0.368, r), "r": rate, "e632_plus": mixed(g, 1 - plus_weight(rate, r), r)}


@slip("corrected_errors")
def rate_used_as_the_weight(g, r):
    return plus_as_a_new_mix(g, r) | {"e632_plus": mixed(g, r(overfitting_rate(g)), r)}


@slip("corrected_errors")
def rate_over_whole_no_information_error(g, r):
    return estimates(g, (g["out_of_bag"] - g["apparent"]) / g["no_information"], r)


@slip("corrected_errors")
def apparent_weight_left_at_368(g, r):
    weight = plus_weight(overfitting_rate(g), r)
    return plus_as_a_new_mix(g, r) | {"e632_plus": r(0.368 * g["apparent"]) + r(weight * g["out_of_bag"])}


@slip("corrected_errors")
def correction_with_the_whole_weight(g, r):
    answer = plus_as_a_new_mix(g, r)
    correction = r(plus_weight(answer["r"], r) * (g["out_of_bag"] - g["apparent"]))
    return answer | {"e632_plus": r(answer["e632"]) + correction}


@route("nested_fit_count")
def search_and_refit_per_outer_fold(g, r):
    return g["outer"] * (g["candidates"] * g["inner"] + 1)


@slip("nested_fit_count")
def winner_not_refitted(g, r):
    return g["outer"] * g["candidates"] * g["inner"]


@slip("nested_fit_count")
def one_refit_in_all(g, r):
    return g["outer"] * g["candidates"] * g["inner"] + 1


@slip("nested_fit_count")
def every_candidate_refitted(g, r):
    return g["outer"] * g["candidates"] * (g["inner"] + 1)


@slip("nested_fit_count")
def one_search_for_all_outer_folds(g, r):
    return g["candidates"] * g["inner"] + g["outer"]


@slip("nested_fit_count")
def final_search_counted_too(g, r):
    return (g["outer"] + 1) * (g["candidates"] * g["inner"] + 1)
