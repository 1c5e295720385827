"""Calculator routes and slips for the metrics sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip

Z = 1.96


def errors_swapped(counts):
    return {**counts, "fp": counts["fn"], "fn": counts["fp"]}


def classes_swapped(counts):
    return {"tp": counts["tn"], "fp": counts["fn"], "fn": counts["fp"], "tn": counts["tp"]}


def precision(counts):
    return counts["tp"] / (counts["tp"] + counts["fp"])


def recall(counts):
    return counts["tp"] / (counts["tp"] + counts["fn"])


def specificity(counts):
    return counts["tn"] / (counts["tn"] + counts["fp"])


def npv(counts):
    return counts["tn"] / (counts["tn"] + counts["fn"])


def accuracy(counts):
    return (counts["tp"] + counts["tn"]) / (counts["tp"] + counts["fp"] + counts["fn"] + counts["tn"])


def f1_from_counts(counts):
    return 2 * counts["tp"] / (2 * counts["tp"] + counts["fp"] + counts["fn"])


def f1_from_rates(counts, r):
    written_precision, written_recall = r(precision(counts)), r(recall(counts))
    return 2 * written_precision * written_recall / (written_precision + written_recall)


def mean_of_rates(counts, r):
    return (r(precision(counts)) + r(recall(counts))) / 2


def scores(counts, f1):
    return {"precision": precision(counts), "recall": recall(counts), "f1": f1}


@route("count_outcomes")
def tally_the_mails(g, r):
    pairs = list(zip(g["truth"], g["predicted"], strict=True))
    return {
        "tp": pairs.count(("spam", "spam")),
        "fp": pairs.count(("ham", "spam")),
        "fn": pairs.count(("spam", "ham")),
        "tn": pairs.count(("ham", "ham")),
    }


@slip("count_outcomes")
def false_alarms_and_misses_swapped(g, r):
    return errors_swapped(tally_the_mails(g, r))


@slip("count_outcomes")
def ham_taken_as_positive(g, r):
    return classes_swapped(tally_the_mails(g, r))


@route("binary_metrics")
def f1_from_own_entries(g, r):
    return {**scores(g, f1_from_rates(g, r)), "accuracy": accuracy(g)}


@route("binary_metrics")
def all_four_from_counts(g, r):
    return {**scores(g, f1_from_counts(g)), "accuracy": accuracy(g)}


@slip("binary_metrics")
def precision_and_recall_swapped(g, r):
    return f1_from_own_entries(errors_swapped(g), r)


@slip("binary_metrics")
def f1_as_arithmetic_mean(g, r):
    return {**scores(g, mean_of_rates(g, r)), "accuracy": accuracy(g)}


@slip("binary_metrics")
def f1_without_the_two(g, r):
    return {**scores(g, f1_from_rates(g, r) / 2), "accuracy": accuracy(g)}


@route("screening_test")
def three_ratios_of_counts(g, r):
    return {"specificity": specificity(g), "ppv": precision(g), "npv": npv(g)}


@slip("screening_test")
def rows_read_as_truth(g, r):
    return three_ratios_of_counts(errors_swapped(g), r)


@slip("screening_test")
def sensitivity_for_specificity(g, r):
    return {**three_ratios_of_counts(g, r), "specificity": recall(g)}


@slip("screening_test")
def sensitivity_for_ppv(g, r):
    return {**three_ratios_of_counts(g, r), "ppv": recall(g)}


def product_of_margins(g):
    return (g["tp"] + g["fp"]) * (g["tp"] + g["fn"]) * (g["tn"] + g["fp"]) * (g["tn"] + g["fn"])


def mcc_numerator(g):
    return g["tp"] * g["tn"] - g["fp"] * g["fn"]


@route("balanced_and_mcc")
def rates_and_root_written_down(g, r):
    return {
        "balanced_accuracy": (r(recall(g)) + r(specificity(g))) / 2,
        "mcc": mcc_numerator(g) / r(math.sqrt(product_of_margins(g))),
    }


@slip("balanced_and_mcc")
def plain_accuracy_for_balanced(g, r):
    return {**rates_and_root_written_down(g, r), "balanced_accuracy": accuracy(g)}


@slip("balanced_and_mcc")
def precision_in_place_of_specificity(g, r):
    return {**rates_and_root_written_down(g, r), "balanced_accuracy": mean_of_rates(g, r)}


@slip("balanced_and_mcc")
def mcc_without_the_root(g, r):
    return {**rates_and_root_written_down(g, r), "mcc": mcc_numerator(g) / product_of_margins(g)}


@route("misprinted_f1")
def f1_straight_from_counts(g, r):
    return f1_from_counts(g)


@slip("misprinted_f1")
def printed_rates_used_again(g, r):
    """The notes print the precision to three decimals, and the recall to four."""
    printed_precision, printed_recall = round(precision(g), 3), round(recall(g), 4)
    return 2 * printed_precision * printed_recall / (printed_precision + printed_recall)


@slip("misprinted_f1")
def corrected_to_arithmetic_mean(g, r):
    return mean_of_rates(g, r)


@slip("misprinted_f1")
def true_positives_not_doubled(g, r):
    return g["tp"] / (g["tp"] + g["fp"] + g["fn"])


@route("ppv_from_prevalence")
def bayes_by_shares(g, r):
    found = r(g["sensitivity"] * g["prevalence"])
    false_alarms = r((1 - g["specificity"]) * (1 - g["prevalence"]))
    return found / (found + false_alarms)


@route("ppv_from_prevalence")
def imagine_a_thousand_people(g, r):
    ill = r(1000 * g["prevalence"])
    found = r(ill * g["sensitivity"])
    false_alarms = r((1000 - ill) * (1 - g["specificity"]))
    return found / (found + false_alarms)


@slip("ppv_from_prevalence")
def sensitivity_given_as_the_chance(g, r):
    return g["sensitivity"]


@slip("ppv_from_prevalence")
def specificity_as_false_alarm_rate(g, r):
    return bayes_by_shares({**g, "specificity": 1 - g["specificity"]}, r)


@slip("ppv_from_prevalence")
def false_alarms_among_everyone(g, r):
    found = r(g["sensitivity"] * g["prevalence"])
    return found / (found + 1 - g["specificity"])


def counts_by_fruit(g):
    matrix = g["matrix"]
    total = sum(sum(row) for row in matrix)
    table = {}
    for index, fruit in enumerate(g["labels"]):
        tp = matrix[index][index]
        fp = sum(matrix[index]) - tp
        fn = sum(row[index] for row in matrix) - tp
        table[fruit] = {"tp": tp, "fp": fp, "fn": fn, "tn": total - tp - fp - fn}
    return table


def transposed(g):
    return {**g, "matrix": list(zip(*g["matrix"], strict=True))}


@route("fruit_counts")
def rest_of_row_and_column(g, r):
    return counts_by_fruit(g)


@slip("fruit_counts")
def counts_with_truth_in_rows(g, r):
    return counts_by_fruit(transposed(g))


@slip("fruit_counts")
def true_negatives_from_diagonal_only(g, r):
    table = counts_by_fruit(g)
    diagonal = sum(counts["tp"] for counts in table.values())
    return {fruit: {**counts, "tn": diagonal - counts["tp"]} for fruit, counts in table.items()}


@slip("fruit_counts")
def whole_row_and_column_as_errors(g, r):
    table = counts_by_fruit(g)
    for counts in table.values():
        counts["fp"] += counts["tp"]
        counts["fn"] += counts["tp"]
    return table


@route("fruit_scores")
def each_f1_from_own_entries(g, r):
    return {fruit: scores(counts, f1_from_rates(counts, r)) for fruit, counts in counts_by_fruit(g).items()}


@route("fruit_scores")
def each_f1_from_counts(g, r):
    return {fruit: scores(counts, f1_from_counts(counts)) for fruit, counts in counts_by_fruit(g).items()}


@slip("fruit_scores")
def scores_with_truth_in_rows(g, r):
    return each_f1_from_own_entries(transposed(g), r)


@slip("fruit_scores")
def each_f1_as_arithmetic_mean(g, r):
    return {fruit: scores(counts, mean_of_rates(counts, r)) for fruit, counts in counts_by_fruit(g).items()}


@slip("fruit_scores")
def each_f1_without_the_two(g, r):
    return {fruit: scores(counts, f1_from_rates(counts, r) / 2) for fruit, counts in counts_by_fruit(g).items()}


@route("macro_f1")
def macro_by_way_of_rates(g, r):
    f1s = [r(f1_from_rates(counts, r)) for counts in counts_by_fruit(g).values()]
    return sum(f1s) / len(f1s)


@route("macro_f1")
def macro_from_counts(g, r):
    f1s = [r(f1_from_counts(counts)) for counts in counts_by_fruit(g).values()]
    return sum(f1s) / len(f1s)


@slip("macro_f1")
def f1_of_macro_precision_and_recall(g, r):
    fruits = counts_by_fruit(g).values()
    macro_precision = r(sum(r(precision(counts)) for counts in fruits) / len(fruits))
    macro_recall = r(sum(r(recall(counts)) for counts in fruits) / len(fruits))
    return 2 * macro_precision * macro_recall / (macro_precision + macro_recall)


@slip("macro_f1")
def micro_for_macro(g, r):
    return sum(counts["tp"] for counts in counts_by_fruit(g).values()) / sum(sum(row) for row in g["matrix"])


@slip("macro_f1")
def weighted_for_macro(g, r):
    return weighted_by_way_of_rates(g, r)


@route("weighted_f1")
def weighted_by_way_of_rates(g, r):
    weighted_sum = total = 0
    for counts in counts_by_fruit(g).values():
        support = counts["tp"] + counts["fn"]
        weighted_sum += support * r(f1_from_rates(counts, r))
        total += support
    return weighted_sum / total


@route("weighted_f1")
def weighted_by_written_shares(g, r):
    total = sum(sum(row) for row in g["matrix"])
    average = 0
    for counts in counts_by_fruit(g).values():
        share = r((counts["tp"] + counts["fn"]) / total)
        average += r(share * r(f1_from_counts(counts)))
    return average


@slip("weighted_f1")
def weights_from_predicted_totals(g, r):
    return weighted_by_way_of_rates(transposed(g), r)


@slip("weighted_f1")
def macro_for_weighted(g, r):
    return macro_by_way_of_rates(g, r)


@slip("weighted_f1")
def weighted_sum_divided_by_classes_too(g, r):
    return r(weighted_by_written_shares(g, r)) / len(g["labels"])


def share_of_pairs_won(g, tie):
    won = 0
    for positive in g["positives"]:
        for negative in g["negatives"]:
            if positive > negative:
                won += 1
            elif positive == negative:
                won += tie
    return won / (len(g["positives"]) * len(g["negatives"]))


@route("auc_by_hand")
def count_the_pairs(g, r):
    return share_of_pairs_won(g, tie=0.5)


@route("auc_by_hand")
def trapezoids_under_the_curve(g, r):
    area = left = left_height = 0
    for threshold in sorted({*g["positives"], *g["negatives"]}, reverse=True):
        right = r(sum(score >= threshold for score in g["negatives"]) / len(g["negatives"]))
        right_height = r(sum(score >= threshold for score in g["positives"]) / len(g["positives"]))
        area += r((right - left) * (left_height + right_height) / 2)
        left, left_height = right, right_height
    return area


@slip("auc_by_hand")
def tie_counted_as_a_loss(g, r):
    return share_of_pairs_won(g, tie=0)


@slip("auc_by_hand")
def tie_counted_as_a_win(g, r):
    return share_of_pairs_won(g, tie=1)


@slip("auc_by_hand")
def ranking_reversed(g, r):
    return 1 - share_of_pairs_won(g, tie=0.5)


@route("cost_threshold")
def false_alarm_share_of_costs(g, r):
    return g["cost_fp"] / (g["cost_fp"] + g["cost_fn"])


@slip("cost_threshold")
def miss_share_of_costs(g, r):
    return g["cost_fn"] / (g["cost_fp"] + g["cost_fn"])


@slip("cost_threshold")
def plain_ratio_of_costs(g, r):
    return g["cost_fp"] / g["cost_fn"]


def wilson_parts(share, cases, r):
    """Give the centre and the half-width, both still undivided, and their divisor."""
    z_squared = r(Z**2)
    centre = r(share + r(z_squared / (2 * cases)))
    root = r(math.sqrt(r(share * (1 - share) / cases) + r(z_squared / (4 * cases**2))))
    return centre, r(Z * root), r(1 + z_squared / cases)


def interval(centre, half_width, divisor=1):
    return {"low": (centre - half_width) / divisor, "high": (centre + half_width) / divisor}


@route("recall_interval")
def wilson_term_by_term(g, r):
    return interval(*wilson_parts(r(g["found"] / g["ill"]), g["ill"], r))


@route("recall_interval")
def wilson_centre_and_half_width(g, r):
    cases = g["ill"]
    share = r(g["found"] / cases)
    divisor = r(1 + Z**2 / cases)
    centre = r((share + Z**2 / (2 * cases)) / divisor)
    half_width = r(Z * math.sqrt(share * (1 - share) / cases + Z**2 / (4 * cases**2)) / divisor)
    return interval(centre, half_width)


@slip("recall_interval")
def wald_for_wilson(g, r):
    share = r(g["found"] / g["ill"])
    return interval(share, r(Z * r(math.sqrt(share * (1 - share) / g["ill"]))))


@slip("recall_interval")
def everyone_as_the_sample_size(g, r):
    return interval(*wilson_parts(r(g["found"] / g["ill"]), g["people"], r))


@slip("recall_interval")
def wilson_left_undivided(g, r):
    centre, half_width, _ = wilson_parts(r(g["found"] / g["ill"]), g["ill"], r)
    return interval(centre, half_width)
