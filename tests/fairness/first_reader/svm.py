"""Calculator routes and slips for the SVM sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip


def dot(x, z):
    return sum(a * b for a, b in zip(x, z, strict=True))


def difference(x, z):
    return [a - b for a, b in zip(x, z, strict=True)]


def norm(x):
    return math.sqrt(dot(x, x))


def squared_distance(x, z):
    gap = difference(x, z)
    return dot(gap, gap)


def decision_value(g):
    return dot(g["w"], g["x"]) + g["b"]


@route("distance_to_boundary")
def distance_by_formula(g, r):
    return abs(decision_value(g)) / r(norm(g["w"]))


@route("distance_to_boundary")
def distance_typed_in_one_go(g, r):
    return abs(decision_value(g)) / norm(g["w"])


@slip("distance_to_boundary")
def decision_value_for_distance(g, r):
    return abs(decision_value(g))


@slip("distance_to_boundary")
def distance_over_the_squared_norm(g, r):
    return abs(decision_value(g)) / dot(g["w"], g["w"])


@slip("distance_to_boundary")
def distance_without_the_intercept(g, r):
    return abs(dot(g["w"], g["x"])) / r(norm(g["w"]))


@slip("distance_to_boundary")
def distance_left_signed(g, r):
    return decision_value(g) / r(norm(g["w"]))


@slip("distance_to_boundary")
def distance_with_the_intercept_in_the_norm(g, r):
    return abs(decision_value(g)) / r(norm([*g["w"], g["b"]]))


@slip("distance_to_boundary")
def distance_with_the_intercept_subtracted(g, r):
    return abs(dot(g["w"], g["x"]) - g["b"]) / r(norm(g["w"]))


@slip("distance_to_boundary")
def distance_over_the_norm_of_the_point(g, r):
    return abs(decision_value(g)) / r(norm(g["x"]))


@route("margin_from_weights")
def margin_from_the_written_norm(g, r):
    return 1 / r(norm(g["w"]))


@route("margin_from_weights")
def margin_from_the_squared_norm(g, r):
    return 1 / math.sqrt(r(dot(g["w"], g["w"])))


@slip("margin_from_weights")
def full_width_for_margin(g, r):
    return 2 / r(norm(g["w"]))


@slip("margin_from_weights")
def margin_without_the_root(g, r):
    return 1 / r(dot(g["w"], g["w"]))


@slip("margin_from_weights")
def norm_for_margin(g, r):
    return norm(g["w"])


@slip("margin_from_weights")
def distance_of_the_origin_for_margin(g, r):
    return abs(g["b"]) / r(norm(g["w"]))


@slip("margin_from_weights")
def margin_with_the_intercept_in_the_norm(g, r):
    return 1 / r(norm([*g["w"], g["b"]]))


@slip("margin_from_weights")
def margin_from_absolute_weights(g, r):
    return 1 / sum(abs(weight) for weight in g["w"])


def positives_by_distance(g):
    return sorted(g["positives"], key=lambda point: squared_distance(point, g["negative"]))


def support_gap(g):
    """The step from the negative support vector to the positive one."""
    return difference(positives_by_distance(g)[0], g["negative"])


def solution(alpha, w, b, margin):
    return {"alpha": alpha, "w1": w[0], "w2": w[1], "b": b, "margin": margin}


def solved_from_alpha(g, r, positive, numerator=2):
    gap = difference(positive, g["negative"])
    alpha = numerator / dot(gap, gap)
    w = [r(alpha) * step for step in gap]
    written = [r(weight) for weight in w]
    return solution(alpha, w, 1 - dot(written, positive), 1 / r(norm(written)))


@route("svm_by_hand")
def svm_by_the_dual_in_decimals(g, r):
    return solved_from_alpha(g, r, positives_by_distance(g)[0])


@route("svm_by_hand")
def svm_by_the_dual_in_fractions(g, r):
    gap = support_gap(g)
    alpha = 2 / dot(gap, gap)
    w = [alpha * step for step in gap]
    return solution(alpha, w, -1 - dot(w, g["negative"]), 1 / r(norm(w)))


@route("svm_by_hand")
def svm_by_the_perpendicular_bisector(g, r):
    gap = support_gap(g)
    w = [2 * step / dot(gap, gap) for step in gap]
    midpoint = [start + step / 2 for start, step in zip(g["negative"], gap, strict=True)]
    return solution(2 / dot(gap, gap), w, -dot([r(weight) for weight in w], midpoint), r(norm(gap)) / 2)


@slip("svm_by_hand")
def svm_with_full_width_for_margin(g, r):
    return svm_by_the_dual_in_fractions(g, r) | {"margin": norm(support_gap(g))}


@slip("svm_by_hand")
def svm_with_alpha_missing_its_two(g, r):
    return solved_from_alpha(g, r, positives_by_distance(g)[0], numerator=1)


@slip("svm_by_hand")
def svm_with_the_classes_swapped(g, r):
    right = svm_by_the_dual_in_fractions(g, r)
    return right | {name: -right[name] for name in ("w1", "w2", "b")}


@slip("svm_by_hand")
def svm_with_the_farther_positive_as_support(g, r):
    return solved_from_alpha(g, r, positives_by_distance(g)[1])


@slip("svm_by_hand")
def svm_with_the_sign_of_b_reversed(g, r):
    right = svm_by_the_dual_in_fractions(g, r)
    return right | {"b": -right["b"]}


@slip("svm_by_hand")
def svm_with_the_boundary_through_a_support_vector(g, r):
    right = svm_by_the_dual_in_fractions(g, r)
    return right | {"b": right["b"] - 1}


@slip("svm_by_hand")
def svm_with_weights_not_scaled(g, r):
    gap = support_gap(g)
    return solution(1, gap, -dot(gap, g["negative"]) - dot(gap, gap) / 2, norm(gap) / 2)


def signed_scores(g):
    return [y * score for y, score in zip(g["y"], g["scores"], strict=True)]


def hinge_total(scores):
    return sum(max(0, 1 - score) for score in scores)


def slack_table(g, r, slack, norm_term=None):
    if norm_term is None:
        norm_term = dot(g["w"], g["w"]) / 2
    return {"total_slack": slack, "objective": norm_term + g["C"] * r(slack)}


@route("slack_and_objective")
def slack_by_hinge_losses(g, r):
    return slack_table(g, r, hinge_total(signed_scores(g)))


@route("slack_and_objective")
def slack_with_the_written_norm_squared_again(g, r):
    return slack_table(g, r, hinge_total(signed_scores(g)), r(norm(g["w"])) ** 2 / 2)


@slip("slack_and_objective")
def slack_only_for_misclassified_cases(g, r):
    return slack_table(g, r, hinge_total([score for score in signed_scores(g) if score < 0]))


@slip("slack_and_objective")
def objective_without_the_half(g, r):
    return slack_table(g, r, hinge_total(signed_scores(g)), dot(g["w"], g["w"]))


@slip("slack_and_objective")
def objective_with_the_norm_not_squared(g, r):
    return slack_table(g, r, hinge_total(signed_scores(g)), r(norm(g["w"])) / 2)


@slip("slack_and_objective")
def slack_allowed_below_zero(g, r):
    return slack_table(g, r, sum(1 - score for score in signed_scores(g)))


@slip("slack_and_objective")
def slack_without_the_labels(g, r):
    return slack_table(g, r, hinge_total(g["scores"]))


@slip("slack_and_objective")
def slack_measured_from_the_boundary(g, r):
    return slack_table(g, r, sum(max(0, -score) for score in signed_scores(g)))


@slip("slack_and_objective")
def objective_without_the_penalty_factor(g, r):
    return slack_by_hinge_losses({**g, "C": 1}, r)


def curvature(g):
    return squared_distance(g["positive"], g["negative"])


def self_products(g):
    return dot(g["positive"], g["positive"]) + dot(g["negative"], g["negative"])


@route("first_smo_step")
def smo_by_squared_distance(g, r):
    return min(g["C"], 2 / curvature(g))


@route("first_smo_step")
def smo_by_kernel_values(g, r):
    return min(g["C"], 2 / (self_products(g) - 2 * dot(g["positive"], g["negative"])))


@slip("first_smo_step")
def smo_missing_its_two(g, r):
    return min(g["C"], 1 / curvature(g))


@slip("first_smo_step")
def smo_with_the_distance_not_squared(g, r):
    return min(g["C"], 2 / r(math.sqrt(curvature(g))))


@slip("first_smo_step")
def smo_with_the_cross_term_added(g, r):
    wrong_curvature = self_products(g) + 2 * dot(g["positive"], g["negative"])
    return min(g["C"], 2 / wrong_curvature) if wrong_curvature else g["C"]


@slip("first_smo_step")
def smo_without_the_cross_term(g, r):
    return min(g["C"], 2 / self_products(g))


@slip("first_smo_step")
def smo_with_the_cross_term_counted_once(g, r):
    return min(g["C"], 2 / (self_products(g) - dot(g["positive"], g["negative"])))


@slip("first_smo_step")
def smo_straight_to_the_bound(g, r):
    return g["C"]


def vector_products(g):
    return [dot(vector, g["x"]) for vector in g["vectors"]]


def kernel_sum(g, r, kernels):
    return sum(r(alpha * y * kernel) for alpha, y, kernel in zip(g["alpha"], g["y"], kernels, strict=True)) + g["b"]


@route("kernel_decision")
def decision_term_by_term(g, r):
    return kernel_sum(g, r, [(1 + product) ** 2 for product in vector_products(g)])


@slip("kernel_decision")
def decision_without_the_labels(g, r):
    return decision_term_by_term({**g, "y": [1] * len(g["y"])}, r)


@slip("kernel_decision")
def decision_without_the_intercept(g, r):
    return decision_term_by_term({**g, "b": 0}, r)


@slip("kernel_decision")
def decision_with_the_kernel_not_squared(g, r):
    return kernel_sum(g, r, [1 + product for product in vector_products(g)])


@slip("kernel_decision")
def decision_with_the_one_outside_the_square(g, r):
    return kernel_sum(g, r, [1 + product**2 for product in vector_products(g)])


@slip("kernel_decision")
def decision_by_linear_weights(g, r):
    return kernel_sum(g, r, vector_products(g))


@slip("kernel_decision")
def decision_without_the_multipliers(g, r):
    return decision_term_by_term({**g, "alpha": [1] * len(g["alpha"])}, r)


@slip("kernel_decision")
def decision_with_the_intercept_in_every_term(g, r):
    return decision_term_by_term({**g, "b": g["b"] * len(g["y"])}, r)


@route("misprinted_polynomial")
def polynomial_mended(g, r):
    return (1 + dot(g["x"], g["z"])) ** g["degree"]


@slip("misprinted_polynomial")
def polynomial_as_printed(g, r):
    return 1 + dot(g["x"], g["z"]) ** g["degree"]


@slip("misprinted_polynomial")
def polynomial_without_the_one(g, r):
    return dot(g["x"], g["z"]) ** g["degree"]


@slip("misprinted_polynomial")
def polynomial_as_plain_sum_of_powers(g, r):
    return sum(dot(g["x"], g["z"]) ** power for power in range(g["degree"] + 1))


@slip("misprinted_polynomial")
def polynomial_not_raised(g, r):
    return 1 + dot(g["x"], g["z"])


@slip("misprinted_polynomial")
def polynomial_coordinate_by_coordinate(g, r):
    return sum((1 + a * b) ** g["degree"] for a, b in zip(g["x"], g["z"], strict=True))


def kernel_gap(g):
    return squared_distance(g["x"], g["z"])


def decay(exponent, r):
    return math.exp(-r(exponent))


@route("rbf_from_width")
def width_by_way_of_gamma(g, r):
    return decay(r(1 / (2 * g["sigma"] ** 2)) * kernel_gap(g), r)


@route("rbf_from_width")
def width_by_direct_division(g, r):
    return decay(kernel_gap(g) / r(2 * g["sigma"] ** 2), r)


@route("rbf_from_width")
def width_by_the_written_distance(g, r):
    return decay(r(math.sqrt(kernel_gap(g))) ** 2 / r(2 * g["sigma"] ** 2), r)


@slip("rbf_from_width")
def width_without_the_two(g, r):
    return decay(kernel_gap(g) / r(g["sigma"] ** 2), r)


@slip("rbf_from_width")
def width_used_as_gamma(g, r):
    return decay(g["sigma"] * kernel_gap(g), r)


@slip("rbf_from_width")
def width_not_squared(g, r):
    return decay(kernel_gap(g) / (2 * g["sigma"]), r)


@slip("rbf_from_width")
def width_with_the_distance_not_squared(g, r):
    return decay(r(math.sqrt(kernel_gap(g))) / r(2 * g["sigma"] ** 2), r)


@slip("rbf_from_width")
def width_doubled_before_squaring(g, r):
    return decay(kernel_gap(g) / r((2 * g["sigma"]) ** 2), r)


@slip("rbf_from_width")
def width_with_the_front_factor_of_a_density(g, r):
    return r(width_by_direct_division(g, r)) / r(g["sigma"] * math.sqrt(2 * math.pi))


@slip("rbf_from_width")
def width_without_the_minus(g, r):
    return math.exp(r(kernel_gap(g) / r(2 * g["sigma"] ** 2)))


@route("misprinted_rbf")
def rbf_mended(g, r):
    return decay(g["gamma"] * kernel_gap(g), r)


@route("misprinted_rbf")
def rbf_by_the_written_distance(g, r):
    return decay(g["gamma"] * r(math.sqrt(kernel_gap(g))) ** 2, r)


@slip("misprinted_rbf")
def rbf_as_printed(g, r):
    return decay(g["gamma"] * (sum(g["x"]) - dot(g["z"], g["z"])), r)


@slip("misprinted_rbf")
def rbf_by_difference_of_squares(g, r):
    return decay(g["gamma"] * (dot(g["x"], g["x"]) - dot(g["z"], g["z"])), r)


@slip("misprinted_rbf")
def rbf_with_the_distance_not_squared(g, r):
    return decay(g["gamma"] * r(math.sqrt(kernel_gap(g))), r)


@slip("misprinted_rbf")
def rbf_with_the_sum_squared(g, r):
    return decay(g["gamma"] * sum(difference(g["x"], g["z"])) ** 2, r)


@slip("misprinted_rbf")
def rbf_without_the_minus(g, r):
    return math.exp(r(g["gamma"] * kernel_gap(g)))


@slip("misprinted_rbf")
def rbf_with_gamma_read_as_width(g, r):
    return decay(kernel_gap(g) / (2 * g["gamma"] ** 2), r)


def filled_bins(g):
    return [(a, b) for a, b in zip(g["x"], g["z"], strict=True) if a + b]


def chi_squared_sum(g, r):
    return sum(r((a - b) ** 2 / (a + b)) for a, b in filled_bins(g))


@route("misprinted_chi_squared")
def chi_squared_term_by_term(g, r):
    return decay(g["gamma"] * chi_squared_sum(g, r), r)


@route("misprinted_chi_squared")
def chi_squared_summed_in_one_go(g, r):
    return math.exp(-g["gamma"] * r(sum((a - b) ** 2 / (a + b) for a, b in filled_bins(g))))


@slip("misprinted_chi_squared")
def chi_squared_still_over_expected(g, r):
    return decay(g["gamma"] * chi_squared_as_printed(g, r), r)


@slip("misprinted_chi_squared")
def chi_squared_left_as_a_distance(g, r):
    return chi_squared_sum(g, r)


@slip("misprinted_chi_squared")
def chi_squared_as_printed(g, r):
    return sum(r((a - b) ** 2 / b) for a, b in filled_bins(g) if b)


@slip("misprinted_chi_squared")
def chi_squared_without_gamma(g, r):
    return decay(chi_squared_sum(g, r), r)


@slip("misprinted_chi_squared")
def chi_squared_as_one_fraction(g, r):
    return decay(g["gamma"] * r(kernel_gap(g) / (sum(g["x"]) + sum(g["z"]))), r)


@slip("misprinted_chi_squared")
def chi_squared_with_the_empty_bin_as_one(g, r):
    empty_bins = len(g["x"]) - len(filled_bins(g))
    return decay(g["gamma"] * (chi_squared_sum(g, r) + empty_bins), r)


@slip("misprinted_chi_squared")
def chi_squared_with_differences_not_squared(g, r):
    return decay(g["gamma"] * sum(r(abs(a - b) / (a + b)) for a, b in filled_bins(g)), r)


@route("gamma_in_new_units")
def gamma_times_the_squared_factor(g, r):
    return g["gamma"] * g["factor"] ** 2


@slip("gamma_in_new_units")
def gamma_times_the_factor(g, r):
    return g["gamma"] * g["factor"]


@slip("gamma_in_new_units")
def gamma_over_the_squared_factor(g, r):
    return g["gamma"] / g["factor"] ** 2


@slip("gamma_in_new_units")
def gamma_divided_like_the_features(g, r):
    return g["gamma"] / g["factor"]


@slip("gamma_in_new_units")
def gamma_unchanged(g, r):
    return g["gamma"]


@slip("gamma_in_new_units")
def gamma_squared_with_the_factor(g, r):
    return (g["gamma"] * g["factor"]) ** 2


@route("support_vector_bound")
def share_of_support_vectors(g, r):
    return (g["free"] + g["bound"]) / g["n"]


@route("support_vector_bound")
def two_shares_of_support_vectors_added(g, r):
    return r(g["free"] / g["n"]) + r(g["bound"] / g["n"])


@slip("support_vector_bound")
def only_free_support_vectors(g, r):
    return g["free"] / g["n"]


@slip("support_vector_bound")
def only_support_vectors_at_the_bound(g, r):
    return g["bound"] / g["n"]


@slip("support_vector_bound")
def training_errors_added_to_support_vectors(g, r):
    return (g["free"] + g["bound"] + g["errors"]) / g["n"]


@slip("support_vector_bound")
def training_error_for_the_bound(g, r):
    return g["errors"] / g["n"]


@slip("support_vector_bound")
def support_vectors_left_as_a_count(g, r):
    return g["free"] + g["bound"]


@slip("support_vector_bound")
def training_errors_taken_from_support_vectors(g, r):
    return (g["free"] + g["bound"] - g["errors"]) / g["n"]


@route("machines_for_classes")
def machines_by_formula(g, r):
    return {
        "one_vs_rest": {"machines": g["classes"], "cases": g["classes"] * g["each"]},
        "one_vs_one": {"machines": math.comb(g["classes"], 2), "cases": 2 * g["each"]},
    }


def machines_except(g, r, scheme, **entries):
    table = machines_by_formula(g, r)
    return table | {scheme: table[scheme] | entries}


@slip("machines_for_classes")
def each_pair_counted_twice(g, r):
    return machines_except(g, r, "one_vs_one", machines=g["classes"] * (g["classes"] - 1))


@slip("machines_for_classes")
def pairs_trained_on_all_cases(g, r):
    return machines_except(g, r, "one_vs_one", cases=g["classes"] * g["each"])


@slip("machines_for_classes")
def one_vs_rest_trained_on_one_class(g, r):
    return machines_except(g, r, "one_vs_rest", cases=g["each"])


@slip("machines_for_classes")
def one_vs_rest_one_machine_short(g, r):
    return machines_except(g, r, "one_vs_rest", machines=g["classes"] - 1)


@slip("machines_for_classes")
def schemes_swapped(g, r):
    table = machines_by_formula(g, r)
    return {"one_vs_rest": table["one_vs_one"], "one_vs_one": table["one_vs_rest"]}


@slip("machines_for_classes")
def cases_totalled_over_the_machines(g, r):
    table = machines_by_formula(g, r)
    return {scheme: row | {"cases": row["machines"] * row["cases"]} for scheme, row in table.items()}
