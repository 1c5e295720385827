"""Calculator routes and slips for the outliers sheet, model-written from the prompts alone."""

import math
from statistics import median, pstdev, stdev

from tests.fairness.registry import route, slip

MAD_FACTOR = 1.4826
SUBSAMPLE = 8


def mean(values):
    return sum(values) / len(values)


def four_decimals(r, x):
    """The student's habit, but never coarser than the four decimals that the prompt asks for."""
    return min(r(x), round(x, 4), key=lambda written: abs(written - x))


def distances_from(centre, values):
    return [abs(value - centre) for value in values]


def mad(values):
    return median(distances_from(median(values), values))


def largest_score(g, r, centre, spread):
    return (max(g["values"]) - four_decimals(r, centre)) / four_decimals(r, spread)


def two_scores(g, r, deviation=None, robust_spread=None):
    values = g["values"]
    return {
        "z": largest_score(g, r, mean(values), deviation or pstdev(values)),
        "robust_z": largest_score(g, r, median(values), robust_spread or MAD_FACTOR * mad(values)),
    }


@route("masked_z_scores")
def z_by_deviations(g, r):
    centre = four_decimals(r, mean(g["values"]))
    variance = four_decimals(r, mean([four_decimals(r, (value - centre) ** 2) for value in g["values"]]))
    return two_scores(g, r, deviation=math.sqrt(variance))


@route("masked_z_scores")
def z_by_shortcut_variance(g, r):
    mean_square = four_decimals(r, mean([value**2 for value in g["values"]]))
    squared_mean = four_decimals(r, four_decimals(r, mean(g["values"])) ** 2)
    return two_scores(g, r, deviation=math.sqrt(mean_square - squared_mean))


@slip("masked_z_scores")
def z_with_sample_deviation(g, r):
    return two_scores(g, r, deviation=stdev(g["values"]))


@slip("masked_z_scores")
def robust_z_without_the_factor(g, r):
    return two_scores(g, r, robust_spread=mad(g["values"]))


@slip("masked_z_scores")
def mad_as_mean_distance(g, r):
    mean_distance = mean(distances_from(median(g["values"]), g["values"]))
    return two_scores(g, r, robust_spread=MAD_FACTOR * four_decimals(r, mean_distance))


@slip("masked_z_scores")
def z_over_the_variance(g, r):
    return two_scores(g, r, deviation=pstdev(g["values"]) ** 2)


@slip("masked_z_scores")
def robust_z_multiplied_by_the_factor(g, r):
    return two_scores(g, r, robust_spread=mad(g["values"]) / MAD_FACTOR)


@slip("masked_z_scores")
def robust_z_centred_on_the_mean(g, r):
    return two_scores(g, r) | {"robust_z": largest_score(g, r, mean(g["values"]), MAD_FACTOR * mad(g["values"]))}


@slip("masked_z_scores")
def mad_about_the_mean(g, r):
    middle_distance = median(distances_from(four_decimals(r, mean(g["values"])), g["values"]))
    return two_scores(g, r, robust_spread=MAD_FACTOR * middle_distance)


def fences(lower, upper, reach):
    return {"low": lower - reach, "high": upper + reach}


def iqr(g):
    return g["q3"] - g["q1"]


@route("iqr_fences")
def fences_from_the_quartiles(g, r):
    return fences(g["q1"], g["q3"], r(1.5 * iqr(g)))


@slip("iqr_fences")
def fences_from_the_median(g, r):
    return fences(g["median"], g["median"], r(1.5 * iqr(g)))


@slip("iqr_fences")
def fences_without_the_factor(g, r):
    return fences(g["q1"], g["q3"], iqr(g))


@slip("iqr_fences")
def fences_at_three_ranges(g, r):
    return fences(g["q1"], g["q3"], 3 * iqr(g))


@slip("iqr_fences")
def fences_from_each_half_of_the_box(g, r):
    return {"low": g["q1"] - r(1.5 * (g["median"] - g["q1"])), "high": g["q3"] + r(1.5 * (g["q3"] - g["median"]))}


@slip("iqr_fences")
def quartiles_as_fences(g, r):
    return fences(g["q1"], g["q3"], 0)


def offsets(g):
    return g["x"][0] - g["mean"][0], g["x"][1] - g["mean"][1]


def entries(g):
    """The two variances, the covariance and the determinant."""
    (first, shared), (_, second) = g["covariance"]
    return first, second, shared, first * second - shared**2


def quadratic_form(g, top_left, bottom_right, corner):
    u, v = offsets(g)
    return top_left * u**2 + 2 * corner * u * v + bottom_right * v**2


@route("mahalanobis_by_hand")
def mahalanobis_with_the_determinant_kept_outside(g, r):
    first, second, shared, determinant = entries(g)
    return math.sqrt(r(quadratic_form(g, second, first, -shared) / determinant))


@route("mahalanobis_by_hand")
def mahalanobis_by_a_decimal_inverse(g, r):
    first, second, shared, determinant = entries(g)
    u, v = offsets(g)
    corner = r(-shared / determinant)
    top = r(r(second / determinant) * u + corner * v)
    bottom = r(corner * u + r(first / determinant) * v)
    return math.sqrt(r(u * top + v * bottom))


@route("mahalanobis_by_hand")
def mahalanobis_by_solving_the_system(g, r):
    first, second, shared, determinant = entries(g)
    u, v = offsets(g)
    top, bottom = r((second * u - shared * v) / determinant), r((first * v - shared * u) / determinant)
    return math.sqrt(r(u * top + v * bottom))


@slip("mahalanobis_by_hand")
def mahalanobis_left_squared(g, r):
    first, second, shared, determinant = entries(g)
    return quadratic_form(g, second, first, -shared) / determinant


@slip("mahalanobis_by_hand")
def mahalanobis_without_inverting(g, r):
    first, second, shared, _ = entries(g)
    return math.sqrt(quadratic_form(g, first, second, shared))


@slip("mahalanobis_by_hand")
def mahalanobis_without_the_covariance(g, r):
    first, second, _, _ = entries(g)
    u, v = offsets(g)
    return math.sqrt(r(u**2 / first) + r(v**2 / second))


@slip("mahalanobis_by_hand")
def inverse_with_corners_not_negated(g, r):
    first, second, shared, determinant = entries(g)
    return math.sqrt(r(quadratic_form(g, second, first, shared) / determinant))


@slip("mahalanobis_by_hand")
def inverse_with_diagonal_not_swapped(g, r):
    first, second, shared, determinant = entries(g)
    return math.sqrt(r(quadratic_form(g, first, second, -shared) / determinant))


@slip("mahalanobis_by_hand")
def inverse_without_the_determinant(g, r):
    first, second, shared, _ = entries(g)
    return math.sqrt(quadratic_form(g, second, first, -shared))


@slip("mahalanobis_by_hand")
def mahalanobis_with_the_cross_term_counted_once(g, r):
    first, second, shared, determinant = entries(g)
    return math.sqrt(r(quadratic_form(g, second, first, -shared / 2) / determinant))


def gaps_and_ranges(g):
    """For each feature: the gap in which a cut isolates the last point, and the whole range."""
    pairs = []
    for *others, last in zip(*g["points"], strict=True):
        gap = max(last - max(others), min(others) - last, 0)
        pairs.append((gap, max(last, *others) - min(last, *others)))
    return pairs


def cut_chances(g, r):
    return [r(gap / span) for gap, span in gaps_and_ranges(g)]


@route("first_cut_chance")
def cut_chances_averaged(g, r):
    return mean(cut_chances(g, r))


@route("first_cut_chance")
def cut_branches_added(g, r):
    return sum(r(gap / span / 2) for gap, span in gaps_and_ranges(g))


@slip("first_cut_chance")
def cut_chances_added(g, r):
    return sum(cut_chances(g, r))


@slip("first_cut_chance")
def cut_on_the_first_feature_only(g, r):
    gap, span = gaps_and_ranges(g)[0]
    return gap / span


@slip("first_cut_chance")
def cut_chances_multiplied(g, r):
    return math.prod(cut_chances(g, r))


@slip("first_cut_chance")
def cut_ranges_measured_from_zero(g, r):
    return mean([r(gap / last) for (gap, _), last in zip(gaps_and_ranges(g), g["points"][-1], strict=True)])


@slip("first_cut_chance")
def cut_gaps_and_ranges_pooled(g, r):
    gaps, spans = zip(*gaps_and_ranges(g), strict=True)
    return sum(gaps) / sum(spans)


@slip("first_cut_chance")
def cut_equally_likely_in_every_gap(g, r):
    return 1 / (len(g["points"]) - 1)


@slip("first_cut_chance")
def cut_on_both_features_at_once(g, r):
    return 1 - math.prod(1 - chance for chance in cut_chances(g, r))


@route("misstated_subsample")
def trees_times_the_chance_of_being_drawn(g, r):
    return g["trees"] * r(g["psi"] / g["rows"])


@route("misstated_subsample")
def all_draws_shared_among_the_rows(g, r):
    return g["trees"] * g["psi"] / g["rows"]


@slip("misstated_subsample")
def chance_for_one_tree_only(g, r):
    return g["psi"] / g["rows"]


@slip("misstated_subsample")
def row_in_every_tree(g, r):
    return g["trees"]


@slip("misstated_subsample")
def row_in_a_bootstrap_share_of_trees(g, r):
    return 0.632 * g["trees"]


@slip("misstated_subsample")
def rows_over_the_subsample(g, r):
    return g["rows"] / g["psi"]


@slip("misstated_subsample")
def subsample_drawn_with_replacement(g, r):
    return g["trees"] * r(1 - (1 - 1 / g["rows"]) ** g["psi"])


def printed_c(n):
    return round(2 * sum(1 / i for i in range(1, n)) - 2 * (n - 1) / n, 4)


def leaves(g, yes="left", no="right"):
    """For each tree: the number of cuts on the new case's path, and the size of its leaf."""
    reached = []
    for node in g["trees"]:
        cuts = 0
        while "cut" in node:
            node = node[yes if g["x"][node["feature"]] < node["cut"] else no]
            cuts += 1
        reached.append((cuts, node["size"]))
    return reached


def path_lengths(g):
    return [cuts + printed_c(size) for cuts, size in leaves(g)]


def by_tree(lengths):
    return {f"tree {number}": length for number, length in enumerate(lengths, start=1)}


@route("forest_path_lengths")
def paths_from_the_printed_table(g, r):
    return by_tree(path_lengths(g))


@route("forest_path_lengths")
def paths_with_c_copied_short(g, r):
    return by_tree([cuts + r(printed_c(size)) for cuts, size in leaves(g)])


@slip("forest_path_lengths")
def paths_as_cuts_only(g, r):
    return by_tree([cuts for cuts, _ in leaves(g)])


@slip("forest_path_lengths")
def paths_with_the_leaf_counted_as_a_cut(g, r):
    return by_tree([length + 1 for length in path_lengths(g)])


@slip("forest_path_lengths")
def paths_with_the_leaf_size_added(g, r):
    return by_tree([cuts + size for cuts, size in leaves(g)])


@slip("forest_path_lengths")
def paths_with_c_of_the_subsample(g, r):
    return by_tree([cuts + printed_c(SUBSAMPLE) for cuts, _ in leaves(g)])


@slip("forest_path_lengths")
def paths_with_the_root_not_counted(g, r):
    return by_tree([length - 1 for length in path_lengths(g)])


@slip("forest_path_lengths")
def paths_with_the_new_case_counted_in_its_leaf(g, r):
    return by_tree([cuts + printed_c(size + 1) for cuts, size in leaves(g)])


@slip("forest_path_lengths")
def paths_with_the_branches_swapped(g, r):
    return by_tree([cuts + printed_c(size) for cuts, size in leaves(g, yes="right", no="left")])


def score_exponent(r, lengths, rows=SUBSAMPLE):
    return four_decimals(r, four_decimals(r, mean(lengths)) / printed_c(rows))


@route("forest_score_by_hand")
def score_with_four_decimals_kept(g, r):
    return 2 ** -score_exponent(r, path_lengths(g))


@route("forest_score_by_hand")
def score_by_way_of_exp(g, r):
    return math.exp(-four_decimals(r, score_exponent(r, path_lengths(g)) * four_decimals(r, math.log(2))))


@slip("forest_score_by_hand")
def score_with_c_of_all_rows(g, r):
    return 2 ** -score_exponent(r, path_lengths(g), g["rows"])


@slip("forest_score_by_hand")
def score_from_cuts_only(g, r):
    return 2 ** -score_exponent(r, [cuts for cuts, _ in leaves(g)])


@slip("forest_score_by_hand")
def scores_of_the_trees_averaged(g, r):
    return mean([four_decimals(r, 2 ** -score_exponent(r, [length])) for length in path_lengths(g)])


@slip("forest_score_by_hand")
def score_from_the_summed_paths(g, r):
    return 2 ** -score_exponent(r, [sum(path_lengths(g))])


@slip("forest_score_by_hand")
def score_with_the_leaf_counted_as_a_cut(g, r):
    return 2 ** -score_exponent(r, [length + 1 for length in path_lengths(g)])


@slip("forest_score_by_hand")
def score_to_base_e(g, r):
    return math.exp(-score_exponent(r, path_lengths(g)))


@slip("forest_score_by_hand")
def score_left_as_its_exponent(g, r):
    return score_exponent(r, path_lengths(g))


def alarm_count(g):
    return round(g["contamination"] * len(g["scores"]))


def frauds_by_falling_score(g):
    return [fraud for _, fraud in sorted(zip(g["scores"], g["fraud"], strict=True), reverse=True)]


def alarm_table(g, flagged):
    return {"precision": mean(flagged), "recall": sum(flagged) / sum(g["fraud"])}


def flagged_above(g, threshold):
    return [fraud for score, fraud in zip(g["scores"], g["fraud"], strict=True) if score > threshold]


@route("flagged_payments")
def highest_scores_flagged(g, r):
    return alarm_table(g, frauds_by_falling_score(g)[: alarm_count(g)])


@slip("flagged_payments")
def alarms_with_precision_and_recall_swapped(g, r):
    table = highest_scores_flagged(g, r)
    return {"precision": table["recall"], "recall": table["precision"]}


@slip("flagged_payments")
def scores_above_one_half_flagged(g, r):
    return alarm_table(g, flagged_above(g, 0.5))


@slip("flagged_payments")
def contamination_used_as_threshold(g, r):
    return alarm_table(g, flagged_above(g, g["contamination"]))


@slip("flagged_payments")
def lowest_scores_flagged(g, r):
    return alarm_table(g, frauds_by_falling_score(g)[-alarm_count(g) :])


@slip("flagged_payments")
def one_minus_contamination_used_as_threshold(g, r):
    flagged = flagged_above(g, round(1 - g["contamination"], 2))
    return alarm_table(g, flagged or [False])


@slip("flagged_payments")
def recall_over_all_payments(g, r):
    caught = sum(frauds_by_falling_score(g)[: alarm_count(g)])
    return highest_scores_flagged(g, r) | {"recall": caught / len(g["scores"])}
