"""Calculator routes and slips for the metrics sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip

Z = 1.96


def cells(g):
    return g["tp"], g["fp"], g["fn"], g["tn"]


def as_counts(tp, fp, fn, tn):
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}


def errors_swapped(counts):
    return as_counts(counts["tp"], counts["fn"], counts["fp"], counts["tn"])


def harmonic_mean(precision, recall):
    return 2 * precision * recall / (precision + recall)


def f1_of_counts(counts):
    return 2 * counts["tp"] / (2 * counts["tp"] + counts["fp"] + counts["fn"])


def written_shares(counts, r):
    """Precision and recall, as the student writes them down."""
    tp, fp, fn, _ = cells(counts)
    return r(tp / (tp + fp)), r(tp / (tp + fn))


def f1_of_shares(counts, r):
    return harmonic_mean(*written_shares(counts, r))


def tally(g, positive):
    pairs = list(zip(g["truth"], g["predicted"], strict=True))
    negative = "ham" if positive == "spam" else "spam"
    return as_counts(
        tp=pairs.count((positive, positive)),
        fp=pairs.count((negative, positive)),
        fn=pairs.count((positive, negative)),
        tn=pairs.count((negative, negative)),
    )


@route("count_outcomes")
def tally_mail_by_mail(g, r):
    return tally(g, "spam")


@slip("count_outcomes")
def false_alarms_and_misses_swapped(g, r):
    return errors_swapped(tally(g, "spam"))


@slip("count_outcomes")
def ham_taken_as_positive(g, r):
    return tally(g, "ham")


@slip("count_outcomes")
def true_and_false_read_as_the_true_class(g, r):
    """A "true negative" is taken for a truly spam mail that is called negative."""
    tp, fp, fn, tn = cells(tally(g, "spam"))
    return as_counts(tp, fp, fn=tn, tn=fn)


def four_metrics(counts, r):
    tp, fp, fn, tn = cells(counts)
    return {
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "accuracy": (tp + tn) / (tp + fp + fn + tn),
        "f1": f1_of_shares(counts, r),
    }


@route("binary_metrics")
def f1_from_own_entries(g, r):
    return four_metrics(g, r)


@route("binary_metrics")
def f1_straight_from_counts(g, r):
    return four_metrics(g, r) | {"f1": f1_of_counts(g)}


@route("binary_metrics")
def f1_with_top_and_bottom_written_down(g, r):
    precision, recall = written_shares(g, r)
    return four_metrics(g, r) | {"f1": r(2 * precision * recall) / r(precision + recall)}


@slip("binary_metrics")
def precision_and_recall_swapped(g, r):
    return four_metrics(errors_swapped(g), r)


@slip("binary_metrics")
def f1_as_plain_mean(g, r):
    return four_metrics(g, r) | {"f1": sum(written_shares(g, r)) / 2}


@slip("binary_metrics")
def f1_without_its_two(g, r):
    return four_metrics(g, r) | {"f1": f1_of_shares(g, r) / 2}


@slip("binary_metrics")
def accuracy_without_true_negatives(g, r):
    return four_metrics(g, r) | {"accuracy": g["tp"] / sum(cells(g))}


def screening_rates(tp, fp, fn, tn):
    return {"specificity": tn / (tn + fp), "ppv": tp / (tp + fp), "npv": tn / (tn + fn)}


@route("screening_test")
def rates_from_the_table(g, r):
    return screening_rates(*cells(g))


@route("screening_test")
def specificity_from_false_alarm_rate(g, r):
    return screening_rates(*cells(g)) | {"specificity": 1 - r(g["fp"] / (g["fp"] + g["tn"]))}


@slip("screening_test")
def rows_read_as_truth(g, r):
    return screening_rates(*cells(errors_swapped(g)))


@slip("screening_test")
def sensitivity_given_for_specificity(g, r):
    return screening_rates(*cells(g)) | {"specificity": g["tp"] / (g["tp"] + g["fn"])}


@slip("screening_test")
def predictive_values_down_the_columns(g, r):
    tp, fp, fn, tn = cells(g)
    return screening_rates(tp, fp, fn, tn) | {"ppv": tp / (tp + fn), "npv": tn / (tn + fp)}


@slip("screening_test")
def false_alarm_rate_given_for_specificity(g, r):
    return screening_rates(*cells(g)) | {"specificity": g["fp"] / (g["fp"] + g["tn"])}


@slip("screening_test")
def npv_as_share_of_misses(g, r):
    return screening_rates(*cells(g)) | {"npv": g["fn"] / (g["fn"] + g["tn"])}


def product_of_margins(g):
    tp, fp, fn, tn = cells(g)
    return (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)


@route("balanced_and_mcc")
def two_rates_and_one_root(g, r):
    tp, fp, fn, tn = cells(g)
    return {
        "balanced_accuracy": (r(tp / (tp + fn)) + r(tn / (tn + fp))) / 2,
        "mcc": (tp * tn - fp * fn) / r(math.sqrt(product_of_margins(g))),
    }


@slip("balanced_and_mcc")
def plain_accuracy_for_balanced(g, r):
    return two_rates_and_one_root(g, r) | {"balanced_accuracy": (g["tp"] + g["tn"]) / sum(cells(g))}


@slip("balanced_and_mcc")
def precision_and_recall_averaged(g, r):
    return two_rates_and_one_root(g, r) | {"balanced_accuracy": sum(written_shares(g, r)) / 2}


@slip("balanced_and_mcc")
def mcc_without_the_root(g, r):
    tp, fp, fn, tn = cells(g)
    return two_rates_and_one_root(g, r) | {"mcc": (tp * tn - fp * fn) / product_of_margins(g)}


@slip("balanced_and_mcc")
def predictive_values_averaged(g, r):
    tp, fp, fn, tn = cells(g)
    return two_rates_and_one_root(g, r) | {"balanced_accuracy": (r(tp / (tp + fp)) + r(tn / (tn + fn))) / 2}


@slip("balanced_and_mcc")
def mcc_products_added(g, r):
    tp, fp, fn, tn = cells(g)
    return two_rates_and_one_root(g, r) | {"mcc": (tp * tn + fp * fn) / r(math.sqrt(product_of_margins(g)))}


# The question is about early rounding, so a route that rounds precision first is the slip, and not honest.
@route("misprinted_f1")
def mended_from_counts(g, r):
    return f1_of_counts(g)


@slip("misprinted_f1")
def printed_shares_used_again(g, r):
    tp, fp, fn, _ = cells(g)
    return harmonic_mean(round(tp / (tp + fp), 3), round(tp / (tp + fn), 4))


@slip("misprinted_f1")
def mended_to_plain_mean(g, r):
    return sum(written_shares(g, r)) / 2


@slip("misprinted_f1")
def true_positives_not_doubled(g, r):
    return g["tp"] / (g["tp"] + g["fp"] + g["fn"])


@slip("misprinted_f1")
def mended_without_the_two(g, r):
    return f1_of_shares(g, r) / 2


def ill_among_positives(sensitivity, false_alarm_rate, ill, healthy, r):
    found = r(sensitivity * ill)
    return found / (found + r(false_alarm_rate * healthy))


@route("ppv_from_prevalence")
def bayes_rule(g, r):
    return ill_among_positives(g["sensitivity"], 1 - g["specificity"], g["prevalence"], 1 - g["prevalence"], r)


@route("ppv_from_prevalence")
def thousand_imagined_people(g, r):
    ill = 1000 * g["prevalence"]
    return ill_among_positives(g["sensitivity"], 1 - g["specificity"], ill, 1000 - ill, r)


@route("ppv_from_prevalence")
def odds_times_likelihood_ratio(g, r):
    odds = r(r(g["prevalence"] / (1 - g["prevalence"])) * r(g["sensitivity"] / (1 - g["specificity"])))
    return odds / (1 + odds)


@slip("ppv_from_prevalence")
def sensitivity_given_as_the_chance(g, r):
    return g["sensitivity"]


@slip("ppv_from_prevalence")
def specificity_used_as_false_alarm_rate(g, r):
    return ill_among_positives(g["sensitivity"], g["specificity"], g["prevalence"], 1 - g["prevalence"], r)


@slip("ppv_from_prevalence")
def joint_chance_left_undivided(g, r):
    return g["sensitivity"] * g["prevalence"]


@slip("ppv_from_prevalence")
def false_alarms_among_everyone(g, r):
    return ill_among_positives(g["sensitivity"], 1 - g["specificity"], g["prevalence"], 1, r)


@slip("ppv_from_prevalence")
def prevalence_ignored(g, r):
    return ill_among_positives(g["sensitivity"], 1 - g["specificity"], 1, 1, r)


@route("fruit_counts")
def counts_per_fruit(g, r):
    matrix = g["matrix"]
    total = sum(sum(row) for row in matrix)
    table = {}
    for index, fruit in enumerate(g["labels"]):
        tp = matrix[index][index]
        fp = sum(matrix[index]) - tp
        fn = sum(row[index] for row in matrix) - tp
        table[fruit] = as_counts(tp, fp, fn, total - tp - fp - fn)
    return table


@slip("fruit_counts")
def counts_with_truth_in_rows(g, r):
    return {fruit: errors_swapped(counts) for fruit, counts in counts_per_fruit(g, r).items()}


@slip("fruit_counts")
def true_negatives_from_diagonal_only(g, r):
    table = counts_per_fruit(g, r)
    diagonal = sum(counts["tp"] for counts in table.values())
    return {fruit: counts | {"tn": diagonal - counts["tp"]} for fruit, counts in table.items()}


@slip("fruit_counts")
def diagonal_cell_taken_off_twice(g, r):
    """TN is the total less the whole row and the whole column."""
    return {fruit: counts | {"tn": counts["tn"] - counts["tp"]} for fruit, counts in counts_per_fruit(g, r).items()}


@slip("fruit_counts")
def errors_as_whole_row_and_column(g, r):
    table = {}
    for fruit, counts in counts_per_fruit(g, r).items():
        tp, fp, fn, tn = cells(counts)
        table[fruit] = as_counts(tp, tp + fp, tp + fn, tn)
    return table


def three_scores(counts, f1):
    tp, fp, fn, _ = cells(counts)
    return {"precision": tp / (tp + fp), "recall": tp / (tp + fn), "f1": f1}


@route("fruit_scores")
def scores_from_own_entries(g, r):
    return {fruit: three_scores(counts, f1_of_shares(counts, r)) for fruit, counts in counts_per_fruit(g, r).items()}


@route("fruit_scores")
def scores_from_counts(g, r):
    return {fruit: three_scores(counts, f1_of_counts(counts)) for fruit, counts in counts_per_fruit(g, r).items()}


@slip("fruit_scores")
def scores_with_truth_in_rows(g, r):
    table = counts_with_truth_in_rows(g, r)
    return {fruit: three_scores(counts, f1_of_shares(counts, r)) for fruit, counts in table.items()}


@slip("fruit_scores")
def each_f1_as_plain_mean(g, r):
    table = counts_per_fruit(g, r)
    return {fruit: three_scores(counts, sum(written_shares(counts, r)) / 2) for fruit, counts in table.items()}


@slip("fruit_scores")
def each_f1_without_its_two(g, r):
    table = counts_per_fruit(g, r)
    return {fruit: three_scores(counts, f1_of_shares(counts, r) / 2) for fruit, counts in table.items()}


@slip("fruit_scores")
def scores_with_diagonal_counted_twice(g, r):
    table = errors_as_whole_row_and_column(g, r)
    return {fruit: three_scores(counts, f1_of_shares(counts, r)) for fruit, counts in table.items()}


def written_f1s(g, r):
    return [r(f1_of_shares(counts, r)) for counts in counts_per_fruit(g, r).values()]


def true_totals(g):
    return [sum(column) for column in zip(*g["matrix"], strict=True)]


def weighted_mean(values, weights, r):
    return sum(r(value * weight) for value, weight in zip(values, weights, strict=True)) / sum(weights)


def precisions_and_recalls(g, r):
    return zip(*(written_shares(counts, r) for counts in counts_per_fruit(g, r).values()), strict=True)


@route("macro_f1")
def plain_mean_of_f1s(g, r):
    return sum(written_f1s(g, r)) / 3


@route("macro_f1")
def plain_mean_of_f1s_from_counts(g, r):
    return sum(r(f1_of_counts(counts)) for counts in counts_per_fruit(g, r).values()) / 3


@slip("macro_f1")
def f1_of_macro_precision_and_recall(g, r):
    precisions, recalls = precisions_and_recalls(g, r)
    return harmonic_mean(r(sum(precisions) / 3), r(sum(recalls) / 3))


@slip("macro_f1")
def micro_given_for_macro(g, r):
    return sum(counts["tp"] for counts in counts_per_fruit(g, r).values()) / sum(true_totals(g))


@slip("macro_f1")
def weighted_given_for_macro(g, r):
    return weighted_mean(written_f1s(g, r), true_totals(g), r)


@slip("macro_f1")
def macro_of_plain_means(g, r):
    return sum(r(sum(written_shares(counts, r)) / 2) for counts in counts_per_fruit(g, r).values()) / 3


@slip("macro_f1")
def macro_of_halved_f1s(g, r):
    return sum(r(f1_of_shares(counts, r) / 2) for counts in counts_per_fruit(g, r).values()) / 3


@route("weighted_f1")
def f1s_times_class_sizes(g, r):
    return weighted_mean(written_f1s(g, r), true_totals(g), r)


@route("weighted_f1")
def f1s_from_counts_times_class_sizes(g, r):
    f1s = [r(f1_of_counts(counts)) for counts in counts_per_fruit(g, r).values()]
    return weighted_mean(f1s, true_totals(g), r)


@route("weighted_f1")
def f1s_times_class_shares(g, r):
    sizes = true_totals(g)
    return sum(r(f1 * r(size / sum(sizes))) for f1, size in zip(written_f1s(g, r), sizes, strict=True))


@slip("weighted_f1")
def weighted_by_predictions(g, r):
    return weighted_mean(written_f1s(g, r), [sum(row) for row in g["matrix"]], r)


@slip("weighted_f1")
def macro_given_for_weighted(g, r):
    return plain_mean_of_f1s(g, r)


@slip("weighted_f1")
def f1_of_weighted_precision_and_recall(g, r):
    precisions, recalls = precisions_and_recalls(g, r)
    sizes = true_totals(g)
    return harmonic_mean(r(weighted_mean(precisions, sizes, r)), r(weighted_mean(recalls, sizes, r)))


@slip("weighted_f1")
def weighted_and_then_divided_by_three(g, r):
    return r(f1s_times_class_shares(g, r)) / 3


@slip("weighted_f1")
def micro_given_for_weighted(g, r):
    return micro_given_for_macro(g, r)


def share_of_pairs_won(higher, lower, tie):
    points = 0
    for first in higher:
        points += sum(first > second for second in lower) + tie * lower.count(first)
    return points / (len(higher) * len(lower))


@route("auc_by_hand")
def pairs_counted(g, r):
    return share_of_pairs_won(g["positives"], g["negatives"], tie=0.5)


@route("auc_by_hand")
def strips_under_the_roc_curve(g, r):
    positives, negatives = g["positives"], g["negatives"]
    area = 0
    for score in sorted(set(negatives), reverse=True):
        left = r(sum(other > score for other in positives) / len(positives))
        right = r(sum(other >= score for other in positives) / len(positives))
        area += r(negatives.count(score) / len(negatives) * (left + right) / 2)
    return area


@slip("auc_by_hand")
def tie_counted_as_loss(g, r):
    return share_of_pairs_won(g["positives"], g["negatives"], tie=0)


@slip("auc_by_hand")
def tie_counted_as_win(g, r):
    return share_of_pairs_won(g["positives"], g["negatives"], tie=1)


@slip("auc_by_hand")
def pairs_counted_the_wrong_way(g, r):
    return share_of_pairs_won(g["negatives"], g["positives"], tie=0.5)


@slip("auc_by_hand")
def tied_pairs_dropped(g, r):
    wins = share_of_pairs_won(g["positives"], g["negatives"], tie=0)
    losses = share_of_pairs_won(g["negatives"], g["positives"], tie=0)
    return wins / (wins + losses)


@slip("auc_by_hand")
def accuracy_at_one_half(g, r):
    right = sum(score >= 0.5 for score in g["positives"]) + sum(score < 0.5 for score in g["negatives"])
    return right / (len(g["positives"]) + len(g["negatives"]))


@route("cost_threshold")
def false_alarm_share_of_costs(g, r):
    return g["cost_fp"] / (g["cost_fp"] + g["cost_fn"])


@route("cost_threshold")
def from_the_cost_ratio(g, r):
    return 1 / (1 + r(g["cost_fn"] / g["cost_fp"]))


@slip("cost_threshold")
def costs_swapped(g, r):
    return g["cost_fn"] / (g["cost_fp"] + g["cost_fn"])


@slip("cost_threshold")
def odds_given_as_threshold(g, r):
    return g["cost_fp"] / g["cost_fn"]


@slip("cost_threshold")
def costs_ignored(g, r):
    return 0.5


def around(centre, half_width):
    return {"low": centre - half_width, "high": centre + half_width}


def wilson_pieces(share, cases, r, z_squared=Z**2):
    """The top's centre, the top's half-width, and the bottom of the sheet's formula."""
    z_squared = r(z_squared)
    centre = r(share + r(z_squared / (2 * cases)))
    under_root = r(share * (1 - share) / cases) + r(z_squared / (4 * cases**2))
    return centre, r(Z * r(math.sqrt(under_root))), r(1 + z_squared / cases)


def wilson(share, cases, r, z_squared=Z**2):
    centre, half_width, bottom = wilson_pieces(share, cases, r, z_squared)
    return around(centre / bottom, half_width / bottom)


@route("recall_interval")
def wilson_piece_by_piece(g, r):
    return wilson(r(g["found"] / g["ill"]), g["ill"], r)


@route("recall_interval")
def wilson_as_centre_and_half_width(g, r):
    share, cases = r(g["found"] / g["ill"]), g["ill"]
    bottom = r(1 + Z**2 / cases)
    root = r(math.sqrt(share * (1 - share) / cases + Z**2 / (4 * cases**2)))
    return around(r((share + Z**2 / (2 * cases)) / bottom), r(Z * root / bottom))


@slip("recall_interval")
def everyone_counted_as_the_sample(g, r):
    return wilson(r(g["found"] / g["ill"]), g["people"], r)


@slip("recall_interval")
def wald_interval(g, r):
    share = r(g["found"] / g["ill"])
    return around(share, r(Z * r(math.sqrt(share * (1 - share) / g["ill"]))))


@slip("recall_interval")
def wilson_left_undivided(g, r):
    centre, half_width, _ = wilson_pieces(r(g["found"] / g["ill"]), g["ill"], r)
    return around(centre, half_width)


@slip("recall_interval")
def wilson_centred_on_the_recall(g, r):
    share = r(g["found"] / g["ill"])
    _, half_width, bottom = wilson_pieces(share, g["ill"], r)
    return around(share, r(half_width / bottom))


@slip("recall_interval")
def z_left_unsquared(g, r):
    return wilson(r(g["found"] / g["ill"]), g["ill"], r, z_squared=Z)
