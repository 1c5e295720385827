"""Calculator routes and slips for the outliers sheet, model-written from the prompts alone."""

import math
import statistics

from tests.fairness.registry import route, slip

MAD_FACTOR = 1.4826


def z_by_deviations(values, r, ddof=0):
    mean = r(sum(values) / len(values))
    squares = sum(r((value - mean) ** 2) for value in values)
    variance = r(squares / (len(values) - ddof))
    return (max(values) - mean) / r(math.sqrt(variance))


def z_by_mean_of_squares(values, r):
    mean = r(sum(values) / len(values))
    variance = r(r(sum(value**2 for value in values) / len(values)) - r(mean**2))
    return (max(values) - mean) / r(math.sqrt(variance))


def without_second_largest(values):
    ordered = sorted(values)
    return ordered[:-2] + ordered[-1:]


def distances_from_median(values):
    median = statistics.median(values)
    return [abs(value - median) for value in values]


def robust_z(values, spread, r):
    return (max(values) - statistics.median(values)) / r(spread)


def mad(values):
    return statistics.median(distances_from_median(values))


@route("masked_outlier")
def table_of_deviations(g, r):
    values = g["values"]
    return {
        "z": z_by_deviations(values, r),
        "z_alone": z_by_deviations(without_second_largest(values), r),
        "robust_z": robust_z(values, MAD_FACTOR * mad(values), r),
    }


@route("masked_outlier")
def mean_of_squares_minus_squared_mean(g, r):
    values = g["values"]
    return {
        "z": z_by_mean_of_squares(values, r),
        "z_alone": z_by_mean_of_squares(without_second_largest(values), r),
        "robust_z": robust_z(values, MAD_FACTOR * mad(values), r),
    }


@slip("masked_outlier")
def sample_standard_deviation(g, r):
    return {
        **table_of_deviations(g, r),
        "z": z_by_deviations(g["values"], r, ddof=1),
        "z_alone": z_by_deviations(without_second_largest(g["values"]), r, ddof=1),
    }


@slip("masked_outlier")
def mad_without_its_factor(g, r):
    return {**table_of_deviations(g, r), "robust_z": robust_z(g["values"], mad(g["values"]), r)}


@slip("masked_outlier")
def mad_as_a_mean_distance(g, r):
    mean_distance = r(statistics.fmean(distances_from_median(g["values"])))
    return {**table_of_deviations(g, r), "robust_z": robust_z(g["values"], MAD_FACTOR * mean_distance, r)}


@route("iqr_fences")
def fences_from_the_quartiles(g, r):
    reach = r(1.5 * (g["q3"] - g["q1"]))
    return {"low": g["q1"] - reach, "high": g["q3"] + reach}


@slip("iqr_fences")
def fences_from_the_median(g, r):
    reach = r(1.5 * (g["q3"] - g["q1"]))
    return {"low": g["median"] - reach, "high": g["median"] + reach}


@slip("iqr_fences")
def fences_one_iqr_away(g, r):
    iqr = g["q3"] - g["q1"]
    return {"low": g["q1"] - iqr, "high": g["q3"] + iqr}


def offset(g):
    return [x - mean for x, mean in zip(g["x"], g["mean"], strict=True)]


def determinant_and_adjugate(g):
    (first, covariance), (_, second) = g["covariance"]
    return first * second - covariance**2, [[second, -covariance], [-covariance, first]]


def quadratic_form(matrix, vector, r):
    total = 0
    for row, outer in zip(matrix, vector, strict=True):
        total += outer * r(sum(entry * inner for entry, inner in zip(row, vector, strict=True)))
    return total


def squared_mahalanobis(g, r):
    determinant, adjugate = determinant_and_adjugate(g)
    return quadratic_form(adjugate, offset(g), r) / determinant


@route("mahalanobis_by_hand")
def determinant_kept_outside(g, r):
    return math.sqrt(r(squared_mahalanobis(g, r)))


@route("mahalanobis_by_hand")
def inverse_in_decimals(g, r):
    determinant, adjugate = determinant_and_adjugate(g)
    inverse = [[r(entry / determinant) for entry in row] for row in adjugate]
    return math.sqrt(r(quadratic_form(inverse, offset(g), r)))


@slip("mahalanobis_by_hand")
def root_not_taken(g, r):
    return squared_mahalanobis(g, r)


@slip("mahalanobis_by_hand")
def covariance_not_inverted(g, r):
    return math.sqrt(quadratic_form(g["covariance"], offset(g), r))


@slip("mahalanobis_by_hand")
def inverse_without_its_minus_signs(g, r):
    (first, covariance), (_, second) = g["covariance"]
    return determinant_kept_outside({**g, "covariance": [[first, -covariance], [-covariance, second]]}, r)


def chances_by_feature(g):
    """Give, for each feature, the share of its range in which a cut leaves the last point alone."""
    chances = []
    for values in zip(*g["points"], strict=True):
        *others, last = values
        gap = max(0, last - max(others), min(others) - last)
        chances.append(gap / (max(values) - min(values)))
    return chances


@route("first_cut_chance")
def mean_of_the_features_chances(g, r):
    chances = [r(chance) for chance in chances_by_feature(g)]
    return sum(chances) / len(chances)


@route("first_cut_chance")
def each_chance_halved_then_added(g, r):
    chances = chances_by_feature(g)
    return sum(r(chance / len(chances)) for chance in chances)


@slip("first_cut_chance")
def choice_of_feature_forgotten(g, r):
    return sum(r(chance) for chance in chances_by_feature(g))


@slip("first_cut_chance")
def widest_gap_only(g, r):
    return max(chances_by_feature(g))


@slip("first_cut_chance")
def chances_multiplied(g, r):
    return math.prod(r(chance) for chance in chances_by_feature(g))


@route("misstated_subsample")
def share_of_rows_times_trees(g, r):
    return g["trees"] * r(g["psi"] / g["rows"])


@route("misstated_subsample")
def all_places_over_rows(g, r):
    return g["trees"] * g["psi"] / g["rows"]


@slip("misstated_subsample")
def chance_for_one_tree(g, r):
    return g["psi"] / g["rows"]


@slip("misstated_subsample")
def bootstrap_share_of_the_trees(g, r):
    return 0.632 * g["trees"]


@slip("misstated_subsample")
def rows_over_subsample_size(g, r):
    return g["rows"] / g["psi"]


def printed_c(n):
    """Give c(n) as the prompt's table prints it."""
    harmonic = sum(1 / m for m in range(1, n))
    return round(2 * harmonic - 2 * (n - 1) / n, 4)


def walks(g):
    """Give, for each tree, the number of cuts on the case's path and the size of its leaf."""
    ends = []
    for tree in g["trees"]:
        node, cuts = tree, 0
        while "cut" in node:
            node = node["left"] if g["x"][node["feature"]] < node["cut"] else node["right"]
            cuts += 1
        ends.append((cuts, node["size"]))
    return ends


def path_lengths(g, r):
    return [cuts + r(printed_c(size)) for cuts, size in walks(g)]


def by_tree(lengths):
    return {f"tree {number}": length for number, length in enumerate(lengths, start=1)}


@route("forest_path_lengths")
def cuts_plus_table_value(g, r):
    return by_tree(path_lengths(g, r))


@slip("forest_path_lengths")
def cuts_alone(g, r):
    return by_tree([cuts for cuts, _ in walks(g)])


@slip("forest_path_lengths")
def leaf_counted_as_a_cut(g, r):
    return by_tree([length + 1 for length in path_lengths(g, r)])


@slip("forest_path_lengths")
def leaf_size_added_for_its_c(g, r):
    return by_tree([cuts + size for cuts, size in walks(g)])


def subsample_c(g):
    return printed_c(g["trees"][0]["size"])


def anomaly_score(lengths, normaliser, r):
    mean_length = r(sum(r(length) for length in lengths) / len(lengths))
    return 2 ** -r(mean_length / r(normaliser))


@route("forest_score_by_hand")
def mean_path_then_exponent(g, r):
    return anomaly_score(path_lengths(g, r), subsample_c(g), r)


@route("forest_score_by_hand")
def table_in_full_and_power_in_one_go(g, r):
    mean_length = r(statistics.fmean(cuts + printed_c(size) for cuts, size in walks(g)))
    return 2 ** (-mean_length / subsample_c(g))


@slip("forest_score_by_hand")
def normalised_by_all_rows(g, r):
    return anomaly_score(path_lengths(g, r), printed_c(g["rows"]), r)


@slip("forest_score_by_hand")
def leaf_sizes_ignored(g, r):
    return anomaly_score([cuts for cuts, _ in walks(g)], subsample_c(g), r)


@slip("forest_score_by_hand")
def mean_of_the_trees_scores(g, r):
    return statistics.fmean(r(anomaly_score([length], subsample_c(g), r)) for length in path_lengths(g, r))


def frauds_by_falling_score(g):
    return [fraud for _, fraud in sorted(zip(g["scores"], g["fraud"], strict=True), reverse=True)]


def number_of_alarms(g):
    return round(g["contamination"] * len(g["scores"]))


def audit(g, flagged):
    return {"precision": sum(flagged) / len(flagged), "recall": sum(flagged) / sum(g["fraud"])}


@route("flagged_payments")
def flag_the_highest_scores(g, r):
    return audit(g, frauds_by_falling_score(g)[: number_of_alarms(g)])


@slip("flagged_payments")
def flag_above_one_half(g, r):
    return audit(g, [fraud for score, fraud in zip(g["scores"], g["fraud"], strict=True) if score > 0.5])


@slip("flagged_payments")
def contamination_as_the_threshold(g, r):
    return audit(g, [fraud for score, fraud in zip(g["scores"], g["fraud"], strict=True) if score > g["contamination"]])


@slip("flagged_payments")
def precision_and_recall_swapped(g, r):
    answer = flag_the_highest_scores(g, r)
    return {"precision": answer["recall"], "recall": answer["precision"]}
