"""Calculator routes and slips for the metrics sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip

Z = 1.96


def cells(g):
    return g["tp"], g["fp"], g["fn"], g["tn"]


def outcomes(tp, fp, fn, tn):
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}


def errors_swapped(counts):
    return outcomes(counts["tp"], counts["fn"], counts["fp"], counts["tn"])


def classes_swapped(counts):
    return outcomes(counts["tn"], counts["fn"], counts["fp"], counts["tp"])


def harmonic_mean(a, b):
    return 2 * a * b / (a + b)


def precision(counts):
    return counts["tp"] / (counts["tp"] + counts["fp"])


def recall(counts):
    return counts["tp"] / (counts["tp"] + counts["fn"])


def specificity(counts):
    return counts["tn"] / (counts["tn"] + counts["fp"])


def accuracy(counts):
    return (counts["tp"] + counts["tn"]) / sum(cells(counts))


def f1_of_counts(counts, r):
    tp, fp, fn, _ = cells(counts)
    return 2 * tp / (2 * tp + fp + fn)


def f1_of_ratios(counts, r):
    return harmonic_mean(r(precision(counts)), r(recall(counts)))


def f1_in_steps(counts, r):
    p, s = r(precision(counts)), r(recall(counts))
    return r(2 * p * s) / r(p + s)


def f1_halved(counts, r):
    return f1_of_ratios(counts, r) / 2


def f1_as_plain_mean(counts, r):
    return (r(precision(counts)) + r(recall(counts))) / 2


def f1_with_tp_not_doubled(counts, r):
    tp, fp, fn, _ = cells(counts)
    return tp / (tp + fp + fn)


@route("count_outcomes")
def mails_tallied(g, r):
    pairs = list(zip(g["truth"], g["predicted"], strict=True))
    return outcomes(
        pairs.count(("spam", "spam")),
        pairs.count(("ham", "spam")),
        pairs.count(("spam", "ham")),
        pairs.count(("ham", "ham")),
    )


@slip("count_outcomes")
def mails_with_fp_and_fn_swapped(g, r):
    return errors_swapped(mails_tallied(g, r))


@slip("count_outcomes")
def mails_with_ham_as_positive(g, r):
    return classes_swapped(mails_tallied(g, r))


@slip("count_outcomes")
def mails_with_true_and_false_read_as_the_truth(g, r):
    """Takes "true negative" for truly spam and called negative, so FN and TN change places."""
    tp, fp, fn, tn = cells(mails_tallied(g, r))
    return outcomes(tp, fp, tn, fn)


@slip("count_outcomes")
def mails_with_every_spam_a_true_positive(g, r):
    tp, fp, fn, tn = cells(mails_tallied(g, r))
    return outcomes(tp + fn, fp, fn, tn + fp)


def binary_table(counts, r, f1):
    return {
        "precision": precision(counts),
        "recall": recall(counts),
        "accuracy": accuracy(counts),
        "f1": f1(counts, r),
    }


@route("binary_metrics")
def binary_with_f1_from_ratios(g, r):
    return binary_table(g, r, f1_of_ratios)


@route("binary_metrics")
def binary_with_f1_from_counts(g, r):
    return binary_table(g, r, f1_of_counts)


@route("binary_metrics")
def binary_with_f1_in_steps(g, r):
    return binary_table(g, r, f1_in_steps)


@slip("binary_metrics")
def binary_with_precision_and_recall_swapped(g, r):
    return binary_table(errors_swapped(g), r, f1_of_ratios)


@slip("binary_metrics")
def binary_with_f1_missing_its_two(g, r):
    return binary_table(g, r, f1_halved)


@slip("binary_metrics")
def binary_with_f1_as_plain_mean(g, r):
    return binary_table(g, r, f1_as_plain_mean)


@slip("binary_metrics")
def binary_with_tn_left_out_of_accuracy(g, r):
    return binary_table(g, r, f1_of_ratios) | {"accuracy": g["tp"] / sum(cells(g))}


@slip("binary_metrics")
def binary_with_tp_not_doubled(g, r):
    return binary_table(g, r, f1_with_tp_not_doubled)


@slip("binary_metrics")
def binary_with_specificity_for_recall(g, r):
    f1 = harmonic_mean(r(precision(g)), r(specificity(g)))
    return binary_table(g, r, f1_of_ratios) | {"recall": specificity(g), "f1": f1}


@route("screening_test")
def screening_by_counts(g, r):
    return {"specificity": specificity(g), "ppv": precision(g), "npv": g["tn"] / (g["tn"] + g["fn"])}


@route("screening_test")
def screening_by_complements(g, r):
    tp, fp, fn, tn = cells(g)
    return {"specificity": 1 - r(fp / (fp + tn)), "ppv": tp / (tp + fp), "npv": 1 - r(fn / (fn + tn))}


@slip("screening_test")
def screening_with_rows_read_as_truth(g, r):
    return screening_by_counts(errors_swapped(g), r)


@slip("screening_test")
def screening_with_sensitivity_for_specificity(g, r):
    return screening_by_counts(g, r) | {"specificity": recall(g)}


@slip("screening_test")
def screening_with_sensitivity_for_ppv(g, r):
    return screening_by_counts(g, r) | {"ppv": recall(g)}


@slip("screening_test")
def screening_with_false_alarm_rate_for_specificity(g, r):
    return screening_by_counts(g, r) | {"specificity": g["fp"] / (g["fp"] + g["tn"])}


@slip("screening_test")
def screening_with_npv_as_one_minus_ppv(g, r):
    return screening_by_counts(g, r) | {"npv": 1 - r(precision(g))}


@slip("screening_test")
def screening_with_healthy_as_positive(g, r):
    return screening_by_counts(classes_swapped(g), r)


def margins_multiplied(g):
    tp, fp, fn, tn = cells(g)
    return (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)


def cross_difference(g):
    return g["tp"] * g["tn"] - g["fp"] * g["fn"]


@route("balanced_and_mcc")
def mcc_by_one_root(g, r):
    return {
        "balanced_accuracy": (r(recall(g)) + r(specificity(g))) / 2,
        "mcc": cross_difference(g) / r(math.sqrt(margins_multiplied(g))),
    }


@route("balanced_and_mcc")
def mcc_by_two_roots(g, r):
    tp, fp, fn, tn = cells(g)
    below = r(math.sqrt((tp + fp) * (tp + fn))) * r(math.sqrt((tn + fp) * (tn + fn)))
    return mcc_by_one_root(g, r) | {"mcc": cross_difference(g) / below}


@slip("balanced_and_mcc")
def plain_accuracy_for_balanced(g, r):
    return mcc_by_one_root(g, r) | {"balanced_accuracy": accuracy(g)}


@slip("balanced_and_mcc")
def balanced_from_precision_and_recall(g, r):
    return mcc_by_one_root(g, r) | {"balanced_accuracy": f1_as_plain_mean(g, r)}


@slip("balanced_and_mcc")
def mcc_without_the_root(g, r):
    return mcc_by_one_root(g, r) | {"mcc": cross_difference(g) / margins_multiplied(g)}


@slip("balanced_and_mcc")
def balanced_from_predictive_values(g, r):
    return mcc_by_one_root(errors_swapped(g), r)


@slip("balanced_and_mcc")
def mcc_with_a_plus_on_top(g, r):
    tp, fp, fn, tn = cells(g)
    return mcc_by_one_root(g, r) | {"mcc": (tp * tn + fp * fn) / r(math.sqrt(margins_multiplied(g)))}


@slip("balanced_and_mcc")
def balanced_not_halved(g, r):
    return mcc_by_one_root(g, r) | {"balanced_accuracy": r(recall(g)) + r(specificity(g))}


@route("misprinted_f1")
def mended_f1_from_counts(g, r):
    return f1_of_counts(g, r)


@route("misprinted_f1")
def mended_f1_from_reciprocal_fractions(g, r):
    """Writes nothing down: the prompt has just shown what rounding the ratios does."""
    return 2 / (1 / precision(g) + 1 / recall(g))


@slip("misprinted_f1")
def mended_f1_from_the_printed_ratios(g, r):
    return harmonic_mean(round(precision(g), 3), round(recall(g), 4))


@slip("misprinted_f1")
def mended_f1_as_plain_mean(g, r):
    return f1_as_plain_mean(g, r)


@slip("misprinted_f1")
def mended_f1_with_tp_not_doubled(g, r):
    return f1_with_tp_not_doubled(g, r)


@slip("misprinted_f1")
def mended_f1_missing_its_two(g, r):
    return f1_halved(g, r)


@slip("misprinted_f1")
def accuracy_for_mended_f1(g, r):
    return accuracy(g)


def hits_and_alarms(g, r):
    return r(g["prevalence"] * g["sensitivity"]), r((1 - g["prevalence"]) * (1 - g["specificity"]))


@route("ppv_from_prevalence")
def ppv_by_shares(g, r):
    hits, alarms = hits_and_alarms(g, r)
    return hits / (hits + alarms)


@route("ppv_from_prevalence")
def ppv_by_ten_thousand_people(g, r):
    ill = round(10_000 * g["prevalence"])
    hits = r(ill * g["sensitivity"])
    alarms = r((10_000 - ill) * (1 - g["specificity"]))
    return hits / (hits + alarms)


@route("ppv_from_prevalence")
def ppv_by_odds(g, r):
    prior_odds = r(g["prevalence"] / (1 - g["prevalence"]))
    odds = r(prior_odds * r(g["sensitivity"] / (1 - g["specificity"])))
    return odds / (1 + odds)


@slip("ppv_from_prevalence")
def sensitivity_for_ppv(g, r):
    return g["sensitivity"]


@slip("ppv_from_prevalence")
def ppv_with_specificity_as_false_alarm_rate(g, r):
    hits, _ = hits_and_alarms(g, r)
    return hits / (hits + r((1 - g["prevalence"]) * g["specificity"]))


@slip("ppv_from_prevalence")
def ppv_with_false_alarms_among_everyone(g, r):
    hits, _ = hits_and_alarms(g, r)
    return hits / (hits + 1 - g["specificity"])


@slip("ppv_from_prevalence")
def ppv_left_as_joint_probability(g, r):
    return g["prevalence"] * g["sensitivity"]


@slip("ppv_from_prevalence")
def ppv_without_prevalence(g, r):
    return g["sensitivity"] / (g["sensitivity"] + 1 - g["specificity"])


@slip("ppv_from_prevalence")
def ppv_given_as_odds(g, r):
    hits, alarms = hits_and_alarms(g, r)
    return hits / alarms


def fruit_total(g):
    return sum(sum(row) for row in g["matrix"])


def fruit_outcomes(g):
    table = {}
    for k, label in enumerate(g["labels"]):
        tp = g["matrix"][k][k]
        fp = sum(g["matrix"][k]) - tp
        fn = sum(row[k] for row in g["matrix"]) - tp
        table[label] = outcomes(tp, fp, fn, fruit_total(g) - tp - fp - fn)
    return table


def transposed(g):
    return {"labels": g["labels"], "matrix": list(zip(*g["matrix"], strict=True))}


@route("fruit_counts")
def fruit_counts_by_rows_and_columns(g, r):
    return fruit_outcomes(g)


@slip("fruit_counts")
def fruit_counts_with_rows_read_as_truth(g, r):
    return fruit_outcomes(transposed(g))


@slip("fruit_counts")
def fruit_tn_as_the_rest_of_the_diagonal(g, r):
    table = fruit_outcomes(g)
    diagonal = sum(counts["tp"] for counts in table.values())
    return {label: counts | {"tn": diagonal - counts["tp"]} for label, counts in table.items()}


@slip("fruit_counts")
def fruit_tn_as_total_less_row_and_column(g, r):
    """Subtracts the diagonal cell twice."""
    return {label: counts | {"tn": counts["tn"] - counts["tp"]} for label, counts in fruit_outcomes(g).items()}


@slip("fruit_counts")
def fruit_errors_as_whole_row_and_column(g, r):
    table = {}
    for label, counts in fruit_outcomes(g).items():
        tp, fp, fn, tn = cells(counts)
        table[label] = outcomes(tp, tp + fp, tp + fn, tn)
    return table


@slip("fruit_counts")
def fruit_tn_as_all_other_true_fruit(g, r):
    return {label: counts | {"tn": counts["tn"] + counts["fp"]} for label, counts in fruit_outcomes(g).items()}


def fruit_table(g, r, f1):
    table = {}
    for label, counts in fruit_outcomes(g).items():
        table[label] = {"precision": precision(counts), "recall": recall(counts), "f1": f1(counts, r)}
    return table


@route("fruit_scores")
def fruit_scores_with_f1_from_ratios(g, r):
    return fruit_table(g, r, f1_of_ratios)


@route("fruit_scores")
def fruit_scores_with_f1_from_counts(g, r):
    return fruit_table(g, r, f1_of_counts)


@route("fruit_scores")
def fruit_scores_with_f1_in_steps(g, r):
    return fruit_table(g, r, f1_in_steps)


@slip("fruit_scores")
def fruit_scores_with_rows_read_as_truth(g, r):
    return fruit_table(transposed(g), r, f1_of_ratios)


@slip("fruit_scores")
def fruit_scores_with_f1_missing_its_two(g, r):
    return fruit_table(g, r, f1_halved)


@slip("fruit_scores")
def fruit_scores_with_f1_as_plain_mean(g, r):
    return fruit_table(g, r, f1_as_plain_mean)


@slip("fruit_scores")
def fruit_scores_with_the_diagonal_counted_twice(g, r):
    table = {}
    for label, counts in fruit_errors_as_whole_row_and_column(g, r).items():
        table[label] = {"precision": precision(counts), "recall": recall(counts), "f1": f1_of_ratios(counts, r)}
    return table


@slip("fruit_scores")
def fruit_scores_with_tp_not_doubled(g, r):
    return fruit_table(g, r, f1_with_tp_not_doubled)


def written_f1s(g, r, f1):
    return [r(f1(counts, r)) for counts in fruit_outcomes(g).values()]


def true_sizes(g):
    return [sum(column) for column in zip(*g["matrix"], strict=True)]


def plain_average(values):
    return sum(values) / len(values)


def weighted_average(values, weights):
    return sum(value * weight for value, weight in zip(values, weights, strict=True)) / sum(weights)


def micro_f1(g):
    return sum(counts["tp"] for counts in fruit_outcomes(g).values()) / fruit_total(g)


@route("macro_f1")
def macro_from_ratios(g, r):
    return plain_average(written_f1s(g, r, f1_of_ratios))


@route("macro_f1")
def macro_from_counts(g, r):
    return plain_average(written_f1s(g, r, f1_of_counts))


@slip("macro_f1")
def macro_as_f1_of_mean_precision_and_recall(g, r):
    fruits = fruit_outcomes(g).values()
    mean_precision = r(plain_average([r(precision(counts)) for counts in fruits]))
    mean_recall = r(plain_average([r(recall(counts)) for counts in fruits]))
    return harmonic_mean(mean_precision, mean_recall)


@slip("macro_f1")
def micro_for_macro(g, r):
    return micro_f1(g)


@slip("macro_f1")
def weighted_for_macro(g, r):
    return weighted_from_counts(g, r)


@slip("macro_f1")
def macro_with_f1_missing_its_two(g, r):
    return plain_average(written_f1s(g, r, f1_halved))


@slip("macro_f1")
def macro_with_f1_as_plain_mean(g, r):
    return plain_average(written_f1s(g, r, f1_as_plain_mean))


@slip("macro_f1")
def macro_left_as_a_sum(g, r):
    return sum(written_f1s(g, r, f1_of_counts))


@route("weighted_f1")
def weighted_from_ratios(g, r):
    return weighted_average(written_f1s(g, r, f1_of_ratios), true_sizes(g))


@route("weighted_f1")
def weighted_from_counts(g, r):
    return weighted_average(written_f1s(g, r, f1_of_counts), true_sizes(g))


@route("weighted_f1")
def weighted_by_written_shares(g, r):
    total = 0
    for f1, size in zip(written_f1s(g, r, f1_of_counts), true_sizes(g), strict=True):
        total += r(r(size / fruit_total(g)) * f1)
    return total


@slip("weighted_f1")
def weighted_by_predicted_sizes(g, r):
    return weighted_from_counts(transposed(g), r)


@slip("weighted_f1")
def macro_for_weighted(g, r):
    return macro_from_counts(g, r)


@slip("weighted_f1")
def micro_for_weighted(g, r):
    return micro_f1(g)


@slip("weighted_f1")
def weighted_and_then_divided_by_three(g, r):
    return r(weighted_from_counts(g, r)) / len(g["labels"])


@slip("weighted_f1")
def weighted_by_the_diagonal(g, r):
    diagonal = [counts["tp"] for counts in fruit_outcomes(g).values()]
    return weighted_average(written_f1s(g, r, f1_of_counts), diagonal)


@slip("weighted_f1")
def weighted_as_f1_of_weighted_precision_and_recall(g, r):
    precisions = [r(precision(counts)) for counts in fruit_outcomes(g).values()]
    return harmonic_mean(r(weighted_average(precisions, true_sizes(g))), r(micro_f1(g)))


def pairs_won(g, tie):
    won = 0
    for positive in g["positives"]:
        for negative in g["negatives"]:
            won += tie if positive == negative else positive > negative
    return won


def pair_count(g):
    return len(g["positives"]) * len(g["negatives"])


@route("auc_by_hand")
def auc_by_pairs(g, r):
    return pairs_won(g, tie=0.5) / pair_count(g)


@route("auc_by_hand")
def auc_by_trapezoids(g, r):
    area = last_x = last_y = 0
    for threshold in sorted({*g["positives"], *g["negatives"]}, reverse=True):
        x = r(plain_average([score >= threshold for score in g["negatives"]]))
        y = r(plain_average([score >= threshold for score in g["positives"]]))
        area += r((x - last_x) * (y + last_y) / 2)
        last_x, last_y = x, y
    return area


@slip("auc_by_hand")
def auc_with_ties_lost(g, r):
    return pairs_won(g, tie=0) / pair_count(g)


@slip("auc_by_hand")
def auc_with_ties_won(g, r):
    return pairs_won(g, tie=1) / pair_count(g)


@slip("auc_by_hand")
def auc_with_the_order_reversed(g, r):
    return 1 - auc_by_pairs(g, r)


@slip("auc_by_hand")
def auc_with_tied_pairs_dropped(g, r):
    ties = pairs_won(g, tie=1) - pairs_won(g, tie=0)
    return pairs_won(g, tie=0) / (pair_count(g) - ties)


@slip("auc_by_hand")
def accuracy_at_one_half_for_auc(g, r):
    return plain_average([score >= 0.5 for score in g["positives"]] + [score < 0.5 for score in g["negatives"]])


@slip("auc_by_hand")
def auc_over_all_pairs_of_cases(g, r):
    return pairs_won(g, tie=0.5) / math.comb(len(g["positives"]) + len(g["negatives"]), 2)


@route("cost_threshold")
def threshold_by_formula(g, r):
    return g["cost_fp"] / (g["cost_fp"] + g["cost_fn"])


@route("cost_threshold")
def threshold_by_cost_ratio(g, r):
    return 1 / (1 + r(g["cost_fn"] / g["cost_fp"]))


@slip("cost_threshold")
def threshold_with_costs_swapped(g, r):
    return g["cost_fn"] / (g["cost_fp"] + g["cost_fn"])


@slip("cost_threshold")
def threshold_given_as_odds(g, r):
    return g["cost_fp"] / g["cost_fn"]


@slip("cost_threshold")
def threshold_left_at_one_half(g, r):
    return 0.5


@slip("cost_threshold")
def threshold_with_a_sign_lost_in_solving(g, r):
    return g["cost_fp"] / (g["cost_fn"] - g["cost_fp"])


def interval(centre, half_width, divisor=1):
    return {"low": (centre - half_width) / divisor, "high": (centre + half_width) / divisor}


def wilson_parts(share, cases, r, z_squared=Z**2):
    """The centre and the half-width before division, and what to divide them by."""
    share = r(share)
    centre = r(share + r(z_squared / (2 * cases)))
    root = r(math.sqrt(share * (1 - share) / cases + z_squared / (4 * cases**2)))
    return centre, r(Z * root), r(1 + z_squared / cases)


@route("recall_interval")
def wilson_by_parts(g, r):
    return interval(*wilson_parts(g["found"] / g["ill"], g["ill"], r))


@route("recall_interval")
def wilson_term_by_term(g, r):
    cases = g["ill"]
    share = r(g["found"] / cases)
    divisor = r(1 + Z**2 / cases)
    root = r(math.sqrt(r(share * (1 - share) / cases) + r(Z**2 / (4 * cases**2))))
    return interval(r((share + r(Z**2 / (2 * cases))) / divisor), r(Z * root / divisor))


@route("recall_interval")
def wilson_by_counts(g, r):
    found, cases = g["found"], g["ill"]
    root = r(math.sqrt(found * (cases - found) / cases + Z**2 / 4))
    return interval(r(found + Z**2 / 2), r(Z * root), r(cases + Z**2))


@slip("recall_interval")
def wald_for_wilson(g, r):
    share = r(g["found"] / g["ill"])
    return interval(share, r(Z * math.sqrt(share * (1 - share) / g["ill"])))


@slip("recall_interval")
def wilson_with_all_people_as_cases(g, r):
    return interval(*wilson_parts(g["found"] / g["ill"], g["people"], r))


@slip("recall_interval")
def wilson_not_divided(g, r):
    centre, half_width, _ = wilson_parts(g["found"] / g["ill"], g["ill"], r)
    return interval(centre, half_width)


@slip("recall_interval")
def wilson_centred_on_the_recall(g, r):
    _, half_width, divisor = wilson_parts(g["found"] / g["ill"], g["ill"], r)
    return interval(r(g["found"] / g["ill"]), r(half_width / divisor))


@slip("recall_interval")
def wilson_with_z_not_squared(g, r):
    return interval(*wilson_parts(g["found"] / g["ill"], g["ill"], r, z_squared=Z))


@slip("recall_interval")
def wilson_without_the_second_term_under_the_root(g, r):
    share = r(g["found"] / g["ill"])
    centre, _, divisor = wilson_parts(share, g["ill"], r)
    return interval(centre, r(Z * math.sqrt(share * (1 - share) / g["ill"])), divisor)


@slip("recall_interval")
def wilson_for_found_among_all_people(g, r):
    return interval(*wilson_parts(g["found"] / g["people"], g["people"], r))
