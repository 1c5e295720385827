"""Calculator routes and slips for the outliers sheet, model-written from the prompts alone."""

import math
import statistics

from tests.fairness.registry import route, slip

MAD_FACTOR = 1.4826


def without_runner_up(g):
    """The question is about the largest reading, and removes the second largest."""
    ordered = sorted(g["values"])
    return ordered[:-2] + ordered[-1:]


def variance_by_deviations(values, r, lost=0):
    mean = r(statistics.fmean(values))
    return r(sum(r((value - mean) ** 2) for value in values) / (len(values) - lost))


def z_of_largest(values, spread, r):
    return r(max(values) - r(statistics.fmean(values))) / r(spread)


def median_deviation(values):
    median = statistics.median(values)
    return statistics.median(abs(value - median) for value in values)


def three_scores(g, spread_of, r):
    values, alone = g["values"], without_runner_up(g)
    return {
        "z": z_of_largest(values, spread_of(values), r),
        "z_alone": z_of_largest(alone, spread_of(alone), r),
        "robust_z": (max(values) - statistics.median(values)) / r(MAD_FACTOR * median_deviation(values)),
    }


@route("masked_outlier")
def table_of_deviations(g, r):
    return three_scores(g, lambda values: math.sqrt(variance_by_deviations(values, r)), r)


@route("masked_outlier")
def mean_of_squares_shortcut(g, r):
    def spread_of(values):
        mean_square = r(statistics.fmean(value**2 for value in values))
        return math.sqrt(r(mean_square - r(r(statistics.fmean(values)) ** 2)))

    return three_scores(g, spread_of, r)


@route("masked_outlier")
def statistics_mode_of_the_calculator(g, r):
    return three_scores(g, statistics.pstdev, r)


@slip("masked_outlier")
def sample_standard_deviation(g, r):
    return three_scores(g, lambda values: math.sqrt(variance_by_deviations(values, r, lost=1)), r)


@slip("masked_outlier")
def mad_left_unscaled(g, r):
    gap = max(g["values"]) - statistics.median(g["values"])
    return table_of_deviations(g, r) | {"robust_z": gap / median_deviation(g["values"])}


@slip("masked_outlier")
def mad_as_mean_deviation(g, r):
    median = statistics.median(g["values"])
    deviation = r(statistics.fmean(abs(value - median) for value in g["values"]))
    return table_of_deviations(g, r) | {"robust_z": (max(g["values"]) - median) / r(MAD_FACTOR * deviation)}


@slip("masked_outlier")
def both_outliers_removed(g, r):
    rest = sorted(g["values"])[:-2]
    z_alone = r(max(g["values"]) - r(statistics.fmean(rest))) / r(math.sqrt(variance_by_deviations(rest, r)))
    return table_of_deviations(g, r) | {"z_alone": z_alone}


@slip("masked_outlier")
def divided_by_the_variance(g, r):
    return three_scores(g, lambda values: variance_by_deviations(values, r), r)


def fences(lower, upper, reach):
    return {"low": lower - reach, "high": upper + reach}


@route("iqr_fences")
def quartiles_and_one_and_a_half_ranges(g, r):
    return fences(g["q1"], g["q3"], r(1.5 * (g["q3"] - g["q1"])))


@slip("iqr_fences")
def fences_around_the_median(g, r):
    return fences(g["median"], g["median"], r(1.5 * (g["q3"] - g["q1"])))


@slip("iqr_fences")
def one_range_only(g, r):
    return fences(g["q1"], g["q3"], g["q3"] - g["q1"])


@slip("iqr_fences")
def three_ranges(g, r):
    return fences(g["q1"], g["q3"], 3 * (g["q3"] - g["q1"]))


@slip("iqr_fences")
def each_side_by_its_half_of_the_box(g, r):
    return {"low": g["q1"] - r(1.5 * (g["median"] - g["q1"])), "high": g["q3"] + r(1.5 * (g["q3"] - g["median"]))}


def gaps(g):
    return [x - mean for x, mean in zip(g["x"], g["mean"], strict=True)]


def covariance_entries(g):
    """Both variances, the covariance, and the determinant."""
    (first, cross), (_, second) = g["covariance"]
    return first, second, cross, first * second - cross**2


def quadratic_form(g, first, second, cross):
    across, up = gaps(g)
    return first * across**2 + 2 * cross * across * up + second * up**2


def squared_mahalanobis(g):
    first, second, cross, determinant = covariance_entries(g)
    return quadratic_form(g, second, first, -cross) / determinant


@route("mahalanobis_by_hand")
def determinant_divided_out_last(g, r):
    return math.sqrt(r(squared_mahalanobis(g)))


@route("mahalanobis_by_hand")
def inverse_in_decimals(g, r):
    first, second, cross, determinant = covariance_entries(g)
    inverse = [[r(entry / determinant) for entry in row] for row in ((second, -cross), (-cross, first))]
    across, up = gaps(g)
    top, bottom = (r(left * across + right * up) for left, right in inverse)
    return math.sqrt(r(across * top + up * bottom))


@slip("mahalanobis_by_hand")
def root_not_taken(g, r):
    return squared_mahalanobis(g)


@slip("mahalanobis_by_hand")
def covariance_not_inverted(g, r):
    first, second, cross, _ = covariance_entries(g)
    return math.sqrt(quadratic_form(g, first, second, cross))


@slip("mahalanobis_by_hand")
def off_diagonal_sign_not_changed(g, r):
    first, second, cross, determinant = covariance_entries(g)
    return math.sqrt(r(quadratic_form(g, second, first, cross) / determinant))


@slip("mahalanobis_by_hand")
def correlation_ignored(g, r):
    first, second, _, _ = covariance_entries(g)
    across, up = gaps(g)
    return math.sqrt(r(across**2 / first) + r(up**2 / second))


@slip("mahalanobis_by_hand")
def determinant_forgotten(g, r):
    first, second, cross, _ = covariance_entries(g)
    return math.sqrt(quadratic_form(g, second, first, -cross))


def gaps_and_ranges(g):
    """For each feature: the gap below the last point, which is the largest, and the range."""
    return [(values[-1] - max(values[:-1]), max(values) - min(values)) for values in zip(*g["points"], strict=True)]


def chance_per_feature(g, r):
    return [r(gap / extent) for gap, extent in gaps_and_ranges(g)]


@route("first_cut_chance")
def mean_over_the_features(g, r):
    return statistics.fmean(chance_per_feature(g, r))


@route("first_cut_chance")
def branches_of_a_chance_tree(g, r):
    return sum(r(0.5 * gap / extent) for gap, extent in gaps_and_ranges(g))


@slip("first_cut_chance")
def first_feature_only(g, r):
    gap, extent = gaps_and_ranges(g)[0]
    return gap / extent


@slip("first_cut_chance")
def chances_added_without_halving(g, r):
    return sum(chance_per_feature(g, r))


@slip("first_cut_chance")
def chances_multiplied(g, r):
    return math.prod(chance_per_feature(g, r))


@slip("first_cut_chance")
def ranges_measured_from_zero(g, r):
    return statistics.fmean(r(gap / top) for (gap, _), top in zip(gaps_and_ranges(g), g["points"][-1], strict=True))


@slip("first_cut_chance")
def gaps_and_ranges_pooled(g, r):
    features = gaps_and_ranges(g)
    return sum(gap for gap, _ in features) / sum(extent for _, extent in features)


@route("misstated_subsample")
def places_over_rows(g, r):
    return g["trees"] * g["psi"] / g["rows"]


@route("misstated_subsample")
def chance_per_tree_first(g, r):
    return g["trees"] * r(g["psi"] / g["rows"])


@slip("misstated_subsample")
def chance_for_one_tree(g, r):
    return g["psi"] / g["rows"]


@slip("misstated_subsample")
def bootstrap_share_of_trees(g, r):
    return 0.632 * g["trees"]


@slip("misstated_subsample")
def rows_over_subsample(g, r):
    return g["rows"] / g["psi"]


@slip("misstated_subsample")
def chance_of_being_in_any_tree(g, r):
    return 1 - r((1 - g["psi"] / g["rows"]) ** g["trees"])


@slip("misstated_subsample")
def notes_believed(g, r):
    return g["trees"]


def printed_c(size):
    """c(n), to the four decimals of the prompt's table."""
    harmonic = sum(1 / term for term in range(1, size))
    return round(2 * harmonic - 2 * (size - 1) / size, 4)


def leaves_reached(g):
    """For each tree: the number of cuts on the way to the new case's leaf, and that leaf's size."""
    leaves = []
    for node in g["trees"]:
        cuts = 0
        while "cut" in node:
            node = node["left"] if g["x"][node["feature"]] < node["cut"] else node["right"]
            cuts += 1
        leaves.append((cuts, node["size"]))
    return leaves


def path_lengths(g):
    return [cuts + printed_c(size) for cuts, size in leaves_reached(g)]


def subsample_c(g):
    return printed_c(g["trees"][0]["size"])


def by_tree(lengths):
    return {f"tree {number}": length for number, length in enumerate(lengths, start=1)}


@route("forest_path_lengths")
def cuts_plus_table_entry(g, r):
    return by_tree(path_lengths(g))


@route("forest_path_lengths")
def cuts_plus_shortened_table_entry(g, r):
    return by_tree(cuts + r(printed_c(size)) for cuts, size in leaves_reached(g))


@slip("forest_path_lengths")
def cuts_only(g, r):
    return by_tree(cuts for cuts, _ in leaves_reached(g))


@slip("forest_path_lengths")
def leaf_counted_as_a_cut(g, r):
    return by_tree(length + 1 for length in path_lengths(g))


@slip("forest_path_lengths")
def leaf_size_added_for_its_c(g, r):
    return by_tree(cuts + size for cuts, size in leaves_reached(g))


@slip("forest_path_lengths")
def c_of_subsample_added(g, r):
    return by_tree(cuts + subsample_c(g) for cuts, _ in leaves_reached(g))


@slip("forest_path_lengths")
def root_cut_not_counted(g, r):
    return by_tree(length - 1 for length in path_lengths(g))


def score(lengths, scale, r):
    mean_length = r(statistics.fmean(r(length) for length in lengths))
    return 2 ** -r(mean_length / scale)


@route("forest_score_by_hand")
def mean_then_ratio_then_power(g, r):
    return score(path_lengths(g), subsample_c(g), r)


@route("forest_score_by_hand")
def mean_typed_into_the_power(g, r):
    return 2 ** (-r(statistics.fmean(path_lengths(g))) / subsample_c(g))


@route("forest_score_by_hand")
def score_with_shortened_table_entries(g, r):
    return score([cuts + r(printed_c(size)) for cuts, size in leaves_reached(g)], r(subsample_c(g)), r)


@slip("forest_score_by_hand")
def scaled_by_all_rows(g, r):
    return score(path_lengths(g), printed_c(g["rows"]), r)


@slip("forest_score_by_hand")
def score_from_cuts_only(g, r):
    return score([cuts for cuts, _ in leaves_reached(g)], subsample_c(g), r)


@slip("forest_score_by_hand")
def scores_of_the_trees_averaged(g, r):
    return statistics.fmean(r(score([length], subsample_c(g), r)) for length in path_lengths(g))


@slip("forest_score_by_hand")
def score_with_leaf_counted_as_a_cut(g, r):
    return score([length + 1 for length in path_lengths(g)], subsample_c(g), r)


@slip("forest_score_by_hand")
def lengths_summed_and_not_averaged(g, r):
    return score([sum(path_lengths(g))], subsample_c(g), r)


def payments(g):
    """The audit's verdicts with their scores, highest score first."""
    return sorted(zip(g["scores"], g["fraud"], strict=True), reverse=True)


def alarm_count(g):
    return round(g["contamination"] * len(g["scores"]))


def precision_and_recall(g, flagged):
    caught = sum(fraud for _, fraud in flagged)
    return {"precision": caught / len(flagged), "recall": caught / sum(g["fraud"])}


@route("flagged_payments")
def highest_scores_flagged(g, r):
    return precision_and_recall(g, payments(g)[: alarm_count(g)])


@slip("flagged_payments")
def flagged_above_one_half(g, r):
    return precision_and_recall(g, [payment for payment in payments(g) if payment[0] > 0.5])


@slip("flagged_payments")
def contamination_used_as_threshold(g, r):
    return precision_and_recall(g, [payment for payment in payments(g) if payment[0] > g["contamination"]])


@slip("flagged_payments")
def precision_and_recall_swapped(g, r):
    answer = highest_scores_flagged(g, r)
    return {"precision": answer["recall"], "recall": answer["precision"]}


@slip("flagged_payments")
def lowest_scores_flagged(g, r):
    return precision_and_recall(g, payments(g)[-alarm_count(g) :])
