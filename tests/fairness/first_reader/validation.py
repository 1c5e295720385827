"""Calculator routes and slips for the validation sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip


def mean(values):
    return sum(values) / len(values)


def folds(g, largest):
    return {"largest_fold": largest, "its_training_set": g["n"] - largest, "predictions": g["n"]}


@route("fold_sizes")
def folds_by_rounding_up(g, r):
    return folds(g, math.ceil(g["n"] / g["k"]))


@slip("fold_sizes")
def folds_rounded_down(g, r):
    return folds(g, g["n"] // g["k"])


@slip("fold_sizes")
def whole_remainder_in_one_fold(g, r):
    return folds(g, g["n"] // g["k"] + g["n"] % g["k"])


@slip("fold_sizes")
def every_fold_as_large_as_the_largest(g, r):
    largest = math.ceil(g["n"] / g["k"])
    return {"largest_fold": largest, "its_training_set": (g["k"] - 1) * largest, "predictions": g["k"] * largest}


@slip("fold_sizes")
def every_model_predicts_every_case(g, r):
    return folds_by_rounding_up(g, r) | {"predictions": g["n"] * g["k"]}


@slip("fold_sizes")
def one_prediction_for_each_fold(g, r):
    return folds_by_rounding_up(g, r) | {"predictions": g["k"]}


def neighbour_mistakes(g):
    cases = list(zip(g["x"], g["labels"], strict=True))
    mistakes = 0
    for i, (x, label) in enumerate(cases):
        _, called = min((abs(x - other), its_label) for other, its_label in cases[:i] + cases[i + 1 :])
        mistakes += called != label
    return mistakes


@route("left_out_error")
def neighbour_mistakes_over_cases(g, r):
    return neighbour_mistakes(g) / len(g["x"])


@route("left_out_error")
def one_minus_neighbour_accuracy(g, r):
    return 1 - r((len(g["x"]) - neighbour_mistakes(g)) / len(g["x"]))


@slip("left_out_error")
def neighbour_accuracy_for_error(g, r):
    return 1 - neighbour_mistakes(g) / len(g["x"])


@slip("left_out_error")
def case_as_its_own_neighbour(g, r):
    return 0


@slip("left_out_error")
def neighbour_mistakes_over_training_size(g, r):
    return neighbour_mistakes(g) / (len(g["x"]) - 1)


@slip("left_out_error")
def neighbour_mistakes_left_as_a_count(g, r):
    return neighbour_mistakes(g)


def fold_count(g):
    return g["tp"] + g["fp"] + g["fn"] + g["tn"]


@route("left_out_f1")
def pooled_f1_from_counts(g, r):
    return 2 * g["tp"] / (2 * g["tp"] + g["fp"] + g["fn"])


@route("left_out_f1")
def pooled_f1_from_unrounded_ratios(g, r):
    """Keeps both ratios as fractions, since the prompt says to round only at the end."""
    precision, recall = g["tp"] / (g["tp"] + g["fp"]), g["tp"] / (g["tp"] + g["fn"])
    return 2 * precision * recall / (precision + recall)


@slip("left_out_f1")
def f1_averaged_with_undefined_folds_as_zero(g, r):
    return g["tp"] / fold_count(g)


@slip("left_out_f1")
def accuracy_for_pooled_f1(g, r):
    return (g["tp"] + g["tn"]) / fold_count(g)


@slip("left_out_f1")
def f1_averaged_over_defined_folds(g, r):
    return g["tp"] / (g["tp"] + g["fp"] + g["fn"])


@slip("left_out_f1")
def pooled_f1_as_plain_mean(g, r):
    return (r(g["tp"] / (g["tp"] + g["fp"])) + r(g["tp"] / (g["tp"] + g["fn"]))) / 2


@slip("left_out_f1")
def pooled_f1_missing_its_two(g, r):
    return g["tp"] / (2 * g["tp"] + g["fp"] + g["fn"])


def study_size(g):
    return g["positives"] + g["negatives"]


@route("scheme_costs")
def fits_by_formula(g, r):
    return {"k_fold": g["k"], "leave_one_out": study_size(g), "leave_pair_out": g["positives"] * g["negatives"]}


@slip("scheme_costs")
def any_two_cases_as_a_pair(g, r):
    return fits_by_formula(g, r) | {"leave_pair_out": math.comb(study_size(g), 2)}


@slip("scheme_costs")
def cases_split_into_disjoint_pairs(g, r):
    return fits_by_formula(g, r) | {"leave_pair_out": study_size(g) // 2}


@slip("scheme_costs")
def training_size_for_leave_one_out_fits(g, r):
    return fits_by_formula(g, r) | {"leave_one_out": study_size(g) - 1}


@slip("scheme_costs")
def each_positive_paired_only_once(g, r):
    return fits_by_formula(g, r) | {"leave_pair_out": min(g["positives"], g["negatives"])}


@slip("scheme_costs")
def final_fit_added_to_each_scheme(g, r):
    return {scheme: fits + 1 for scheme, fits in fits_by_formula(g, r).items()}


def credits(pairs, tie):
    return [tie if positive == negative else int(positive > negative) for positive, negative in pairs]


@route("pair_out_auc")
def pair_auc_by_counting(g, r):
    return mean(credits(g["scores"], tie=0.5))


@route("pair_out_auc")
def pair_auc_row_by_row(g, r):
    won = credits(g["scores"], tie=0.5)
    return mean([r(mean(won[start : start + 4])) for start in range(0, len(won), 4)])


@slip("pair_out_auc")
def pair_auc_with_ties_lost(g, r):
    return mean(credits(g["scores"], tie=0))


@slip("pair_out_auc")
def pair_auc_with_ties_won(g, r):
    return mean(credits(g["scores"], tie=1))


@slip("pair_out_auc")
def pair_auc_with_tied_pairs_dropped(g, r):
    return mean([positive > negative for positive, negative in g["scores"] if positive != negative])


@slip("pair_out_auc")
def pair_auc_with_the_order_reversed(g, r):
    return 1 - pair_auc_by_counting(g, r)


@slip("pair_out_auc")
def pair_auc_pooled_across_fits(g, r):
    pairs = [(positive, negative) for positive, _ in g["scores"] for _, negative in g["scores"]]
    return mean(credits(pairs, tie=0.5))


@slip("pair_out_auc")
def accuracy_at_one_half_for_pair_auc(g, r):
    return mean([((positive >= 0.5) + (negative < 0.5)) / 2 for positive, negative in g["scores"]])


@route("resample_coverage")
def coverage_with_the_power_written_down(g, r):
    """Keeps the base as a fraction, since the prompt says to round only at the end."""
    return 1 - r((1 - 1 / g["n"]) ** g["n"])


@route("resample_coverage")
def coverage_by_counting_resamples(g, r):
    n = g["n"]
    return (n**n - (n - 1) ** n) / n**n


@slip("resample_coverage")
def coverage_as_its_limit(g, r):
    return 0.632


@slip("resample_coverage")
def chance_of_being_left_out(g, r):
    return (1 - 1 / g["n"]) ** g["n"]


@slip("resample_coverage")
def coverage_of_one_draw(g, r):
    return 1 / g["n"]


@slip("resample_coverage")
def coverage_with_one_draw_too_few(g, r):
    return 1 - r((1 - 1 / g["n"]) ** (g["n"] - 1))


@slip("resample_coverage")
def chance_of_exactly_once(g, r):
    return (1 - 1 / g["n"]) ** (g["n"] - 1)


def squares_about(centre, values, r):
    return sum(r((value - centre) ** 2) for value in values)


def bootstrap_variance(g, r):
    values = g["resampled"]
    return r(squares_about(r(mean(values)), values, r) / (len(values) - 1))


@route("resampled_statistic")
def bootstrap_by_deviations(g, r):
    return {"bias": r(mean(g["resampled"])) - g["measured"], "standard_error": math.sqrt(bootstrap_variance(g, r))}


@route("resampled_statistic")
def bootstrap_by_shortcut_on_offsets(g, r):
    offsets = [value - g["measured"] for value in g["resampled"]]
    squares = sum(offset**2 for offset in offsets) - r(sum(offsets) ** 2 / len(offsets))
    return {"bias": mean(offsets), "standard_error": math.sqrt(r(squares / (len(offsets) - 1)))}


@slip("resampled_statistic")
def standard_error_divided_by_root_b(g, r):
    deviation = r(math.sqrt(bootstrap_variance(g, r)))
    return bootstrap_by_deviations(g, r) | {"standard_error": deviation / math.sqrt(len(g["resampled"]))}


@slip("resampled_statistic")
def bias_with_its_sign_reversed(g, r):
    return bootstrap_by_deviations(g, r) | {"bias": g["measured"] - r(mean(g["resampled"]))}


@slip("resampled_statistic")
def variance_for_standard_error(g, r):
    return bootstrap_by_deviations(g, r) | {"standard_error": bootstrap_variance(g, r)}


@slip("resampled_statistic")
def squares_about_the_measured_value(g, r):
    variance = r(squares_about(g["measured"], g["resampled"], r) / (len(g["resampled"]) - 1))
    return bootstrap_by_deviations(g, r) | {"standard_error": math.sqrt(variance)}


@slip("resampled_statistic")
def squares_divided_by_b(g, r):
    values = g["resampled"]
    variance = r(squares_about(r(mean(values)), values, r) / len(values))
    return bootstrap_by_deviations(g, r) | {"standard_error": math.sqrt(variance)}


@slip("resampled_statistic")
def bias_from_the_median_of_the_resamples(g, r):
    middle = sorted(g["resampled"])[len(g["resampled"]) // 2]
    return bootstrap_by_deviations(g, r) | {"bias": middle - g["measured"]}


def by_case(g):
    return list(zip(*g["outcomes"], strict=True))


def error_rates(groups):
    """The share of wrong calls in each row or column that has an out-of-bag call."""
    rates = []
    for group in groups:
        calls = len(group) - group.count("in")
        if calls:
            rates.append(group.count("wrong") / calls)
    return rates


def all_outcomes(g):
    return [outcome for row in g["outcomes"] for outcome in row]


@route("out_of_bag_by_hand")
def out_of_bag_case_by_case(g, r):
    """Efron's leave-one-out bootstrap. The formula sheet gives no definition, so this one is assumed."""
    return mean([r(rate) for rate in error_rates(by_case(g))])


@route("out_of_bag_by_hand")
def out_of_bag_case_by_case_in_fractions(g, r):
    return mean(error_rates(by_case(g)))


@slip("out_of_bag_by_hand")
def out_of_bag_calls_pooled(g, r):
    return error_rates([all_outcomes(g)])[0]


@slip("out_of_bag_by_hand")
def out_of_bag_resample_by_resample(g, r):
    return mean([r(rate) for rate in error_rates(g["outcomes"])])


@slip("out_of_bag_by_hand")
def out_of_bag_mistakes_over_all_cells(g, r):
    return mean([outcome == "wrong" for outcome in all_outcomes(g)])


@slip("out_of_bag_by_hand")
def out_of_bag_by_majority_vote(g, r):
    return mean([rate > 0.5 for rate in error_rates(by_case(g))])


@slip("out_of_bag_by_hand")
def out_of_bag_accuracy_for_error(g, r):
    return mean([r(1 - rate) for rate in error_rates(by_case(g))])


@slip("out_of_bag_by_hand")
def out_of_bag_case_wrong_if_ever_wrong(g, r):
    return mean([rate > 0 for rate in error_rates(by_case(g))])


@route("no_information_error")
def chance_of_disagreeing(g, r):
    return r(g["truly"] * (1 - g["called"])) + r((1 - g["truly"]) * g["called"])


@route("no_information_error")
def one_minus_chance_of_agreeing(g, r):
    return 1 - chance_of_agreeing(g, r)


@slip("no_information_error")
def no_information_for_positives_only(g, r):
    return g["truly"] * (1 - g["called"])


@slip("no_information_error")
def chance_of_agreeing(g, r):
    return r(g["truly"] * g["called"]) + r((1 - g["truly"]) * (1 - g["called"]))


@slip("no_information_error")
def no_information_from_true_shares_only(g, r):
    return 2 * g["truly"] * (1 - g["truly"])


@slip("no_information_error")
def error_of_the_majority_class(g, r):
    return min(g["truly"], 1 - g["truly"])


@slip("no_information_error")
def error_of_a_fair_coin(g, r):
    return 0.5


@slip("no_information_error")
def no_information_averaged_over_classes(g, r):
    return chance_of_disagreeing(g, r) / 2


def five_decimals(r, x):
    """The student's habit, but never coarser than the five decimals that the prompt asks for."""
    return min(r(x), round(x, 5), key=lambda written: abs(written - x))


def overfitting_rate(g):
    return (g["out_of_bag"] - g["apparent"]) / (g["no_information"] - g["apparent"])


def weight_for(r, rate):
    return five_decimals(r, 0.632 / five_decimals(r, 1 - 0.368 * five_decimals(r, rate)))


def blend(g, r, weight):
    return five_decimals(r, (1 - weight) * g["apparent"]) + five_decimals(r, weight * g["out_of_bag"])


def corrected(g, r, rate):
    return {"e632": blend(g, r, 0.632), "r": rate, "e632_plus": blend(g, r, weight_for(r, rate))}


@route("corrected_errors")
def e632_plus_as_a_blend(g, r):
    return corrected(g, r, overfitting_rate(g))


@route("corrected_errors")
def e632_plus_as_a_correction(g, r):
    extra = five_decimals(r, (weight_for(r, overfitting_rate(g)) - 0.632) * (g["out_of_bag"] - g["apparent"]))
    return e632_plus_as_a_blend(g, r) | {"e632_plus": blend(g, r, 0.632) + extra}


@route("corrected_errors")
def e632_plus_from_the_rate_as_entered(g, r):
    return e632_plus_as_a_blend(g, r) | {"e632_plus": blend(g, r, weight_for(r, r(overfitting_rate(g))))}


@slip("corrected_errors")
def e632_weights_swapped(g, r):
    rate = overfitting_rate(g)
    return {"e632": blend(g, r, 0.368), "r": rate, "e632_plus": blend(g, r, 1 - weight_for(r, rate))}


@slip("corrected_errors")
def rate_over_the_no_information_error_alone(g, r):
    return corrected(g, r, (g["out_of_bag"] - g["apparent"]) / g["no_information"])


@slip("corrected_errors")
def rate_used_as_the_weight(g, r):
    return e632_plus_as_a_blend(g, r) | {"e632_plus": blend(g, r, r(overfitting_rate(g)))}


@slip("corrected_errors")
def weight_given_as_e632_plus(g, r):
    return e632_plus_as_a_blend(g, r) | {"e632_plus": weight_for(r, overfitting_rate(g))}


@slip("corrected_errors")
def apparent_weight_left_at_368(g, r):
    weight = weight_for(r, overfitting_rate(g))
    return e632_plus_as_a_blend(g, r) | {"e632_plus": 0.368 * g["apparent"] + weight * g["out_of_bag"]}


@slip("corrected_errors")
def correction_from_the_no_information_error(g, r):
    extra = (weight_for(r, overfitting_rate(g)) - 0.632) * (g["no_information"] - g["apparent"])
    return e632_plus_as_a_blend(g, r) | {"e632_plus": blend(g, r, 0.632) + extra}


@route("nested_fit_count")
def search_and_refit_in_each_outer_fold(g, r):
    return g["outer"] * (g["candidates"] * g["inner"] + 1)


@slip("nested_fit_count")
def winners_not_refitted(g, r):
    return g["outer"] * g["candidates"] * g["inner"]


@slip("nested_fit_count")
def only_one_refit_in_all(g, r):
    return g["outer"] * g["candidates"] * g["inner"] + 1


@slip("nested_fit_count")
def every_candidate_refitted(g, r):
    return g["outer"] * g["candidates"] * (g["inner"] + 1)


@slip("nested_fit_count")
def one_search_and_then_the_outer_folds(g, r):
    return g["candidates"] * g["inner"] + g["outer"]


@slip("nested_fit_count")
def final_search_counted_too(g, r):
    return (g["outer"] + 1) * (g["candidates"] * g["inner"] + 1)
