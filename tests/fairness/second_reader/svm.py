"""Calculator routes and slips for the SVM sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip


def dot(x, z):
    return sum(a * b for a, b in zip(x, z, strict=True))


def difference(x, z):
    return [a - b for a, b in zip(x, z, strict=True)]


def squared_distance(x, z):
    return sum(gap**2 for gap in difference(x, z))


def length(w, r):
    return r(math.sqrt(r(dot(w, w))))


def decision_value(g):
    return dot(g["w"], g["x"]) + g["b"]


@route("distance_to_boundary")
def value_over_length(g, r):
    return abs(decision_value(g)) / length(g["w"], r)


@slip("distance_to_boundary")
def value_left_undivided(g, r):
    return abs(decision_value(g))


@slip("distance_to_boundary")
def value_over_squared_length(g, r):
    return abs(decision_value(g)) / dot(g["w"], g["w"])


@slip("distance_to_boundary")
def sign_of_the_distance_kept(g, r):
    return decision_value(g) / length(g["w"], r)


@slip("distance_to_boundary")
def intercept_left_out_of_distance(g, r):
    return abs(dot(g["w"], g["x"])) / length(g["w"], r)


@slip("distance_to_boundary")
def intercept_counted_in_the_length(g, r):
    return abs(decision_value(g)) / length([*g["w"], g["b"]], r)


@route("margin_from_weights")
def one_over_length(g, r):
    return 1 / length(g["w"], r)


@slip("margin_from_weights")
def full_width_of_the_street(g, r):
    return 2 / length(g["w"], r)


@slip("margin_from_weights")
def one_over_squared_length(g, r):
    return 1 / r(dot(g["w"], g["w"]))


@slip("margin_from_weights")
def length_given_for_margin(g, r):
    return math.sqrt(r(dot(g["w"], g["w"])))


@slip("margin_from_weights")
def distance_of_the_origin(g, r):
    return abs(g["b"]) / length(g["w"], r)


def positives_by_distance(g):
    return sorted(g["positives"], key=lambda point: squared_distance(point, g["negative"]))


def machine(alpha, w, b, margin):
    return {"alpha": alpha, "w1": w[0], "w2": w[1], "b": b, "margin": margin}


def solved_from_pair(positive, negative, r, top=2):
    """The dual's way: alpha, then w, then b and the margin, each from the entries written before it."""
    alpha = top / squared_distance(positive, negative)
    w = [r(alpha) * gap for gap in difference(positive, negative)]
    written = [r(weight) for weight in w]
    return machine(alpha, w, 1 - dot(written, positive), 1 / length(written, r))


@route("svm_by_hand")
def alpha_first_in_decimals(g, r):
    return solved_from_pair(positives_by_distance(g)[0], g["negative"], r)


@route("svm_by_hand")
def all_in_fractions(g, r):
    positive, negative = positives_by_distance(g)[0], g["negative"]
    squared = squared_distance(positive, negative)
    w = [2 * gap / squared for gap in difference(positive, negative)]
    return machine(2 / squared, w, 1 - dot(w, positive), r(math.sqrt(squared)) / 2)


@route("svm_by_hand")
def bisector_first(g, r):
    positive, negative = positives_by_distance(g)[0], g["negative"]
    squared = squared_distance(positive, negative)
    w = [2 * gap / squared for gap in difference(positive, negative)]
    written = [r(weight) for weight in w]
    midpoint = [(a + b) / 2 for a, b in zip(positive, negative, strict=True)]
    return machine(r(dot(written, written)) / 2, w, -dot(written, midpoint), r(math.sqrt(squared)) / 2)


@slip("svm_by_hand")
def margin_as_full_width(g, r):
    answer = alpha_first_in_decimals(g, r)
    return answer | {"margin": 2 * answer["margin"]}


@slip("svm_by_hand")
def classes_the_wrong_way_round(g, r):
    return solved_from_pair(g["negative"], positives_by_distance(g)[0], r)


@slip("svm_by_hand")
def alpha_without_its_two(g, r):
    return solved_from_pair(positives_by_distance(g)[0], g["negative"], r, top=1)


@slip("svm_by_hand")
def farther_positive_as_support_vector(g, r):
    return solved_from_pair(positives_by_distance(g)[1], g["negative"], r)


@slip("svm_by_hand")
def boundary_through_the_support_vector(g, r):
    answer = alpha_first_in_decimals(g, r)
    return answer | {"b": answer["b"] - 1}


def signed_values(g):
    return [label * score for label, score in zip(g["y"], g["scores"], strict=True)]


def hinge_total(values):
    return sum(max(0, 1 - value) for value in values)


def slack_and_cost(g, slack, r, size_term=None):
    if size_term is None:
        size_term = dot(g["w"], g["w"]) / 2
    return {"total_slack": slack, "objective": r(size_term) + r(g["C"] * r(slack))}


@route("slack_and_objective")
def hinge_case_by_case(g, r):
    return slack_and_cost(g, hinge_total(signed_values(g)), r)


@route("slack_and_objective")
def length_taken_and_squared_again(g, r):
    return slack_and_cost(g, hinge_total(signed_values(g)), r, size_term=length(g["w"], r) ** 2 / 2)


@slip("slack_and_objective")
def slack_only_for_wrong_cases(g, r):
    return slack_and_cost(g, hinge_total(value for value in signed_values(g) if value < 0), r)


@slip("slack_and_objective")
def objective_without_its_half(g, r):
    return slack_and_cost(g, hinge_total(signed_values(g)), r, size_term=dot(g["w"], g["w"]))


@slip("slack_and_objective")
def length_left_unsquared(g, r):
    return slack_and_cost(g, hinge_total(signed_values(g)), r, size_term=length(g["w"], r) / 2)


@slip("slack_and_objective")
def labels_left_out_of_the_hinge(g, r):
    return slack_and_cost(g, hinge_total(g["scores"]), r)


@slip("slack_and_objective")
def negative_slack_allowed(g, r):
    return slack_and_cost(g, sum(1 - value for value in signed_values(g)), r)


def clipped(g, move):
    return {"best_move": move, "alpha": min(move, g["C"])}


@route("clipped_smo_step")
def two_over_squared_distance(g, r):
    return clipped(g, 2 / squared_distance(g["positive"], g["negative"]))


@slip("clipped_smo_step")
def move_not_clipped(g, r):
    move = 2 / squared_distance(g["positive"], g["negative"])
    return {"best_move": move, "alpha": move}


@slip("clipped_smo_step")
def move_without_its_two(g, r):
    return clipped(g, 1 / squared_distance(g["positive"], g["negative"]))


@slip("clipped_smo_step")
def move_over_plain_distance(g, r):
    return clipped(g, 2 / length(difference(g["positive"], g["negative"]), r))


@slip("clipped_smo_step")
def cross_term_added(g, r):
    positive, negative = g["positive"], g["negative"]
    return clipped(g, 2 / (dot(positive, positive) + dot(negative, negative) + 2 * dot(positive, negative)))


def products(g):
    return [dot(vector, g["x"]) for vector in g["vectors"]]


def kernel_values(g):
    return [(1 + product) ** 2 for product in products(g)]


def signed_sum(g, kernels, r):
    return sum(r(alpha * label * kernel) for alpha, label, kernel in zip(g["alpha"], g["y"], kernels, strict=True))


@route("kernel_decision")
def term_by_term(g, r):
    return signed_sum(g, kernel_values(g), r) + g["b"]


@slip("kernel_decision")
def labels_left_out_of_the_sum(g, r):
    return r(dot(g["alpha"], kernel_values(g))) + g["b"]


@slip("kernel_decision")
def intercept_left_out_of_the_sum(g, r):
    return signed_sum(g, kernel_values(g), r)


@slip("kernel_decision")
def kernel_left_unsquared(g, r):
    return signed_sum(g, [1 + product for product in products(g)], r) + g["b"]


@slip("kernel_decision")
def only_the_product_squared(g, r):
    return signed_sum(g, [1 + product**2 for product in products(g)], r) + g["b"]


@slip("kernel_decision")
def intercept_subtracted(g, r):
    return signed_sum(g, kernel_values(g), r) - g["b"]


@route("misprinted_polynomial")
def one_inside_the_power(g, r):
    return (1 + dot(g["x"], g["z"])) ** g["degree"]


@slip("misprinted_polynomial")
def polynomial_as_printed(g, r):
    return 1 + dot(g["x"], g["z"]) ** g["degree"]


@slip("misprinted_polynomial")
def constant_dropped(g, r):
    return dot(g["x"], g["z"]) ** g["degree"]


@slip("misprinted_polynomial")
def powers_summed_up_to_the_degree(g, r):
    return sum(dot(g["x"], g["z"]) ** power for power in range(g["degree"] + 1))


def decay(gamma, amount, r):
    return math.exp(-r(gamma * r(amount)))


@route("rbf_from_width")
def gamma_first(g, r):
    return decay(r(1 / (2 * g["sigma"] ** 2)), squared_distance(g["x"], g["z"]), r)


@route("rbf_from_width")
def exponent_as_one_fraction(g, r):
    return math.exp(-r(r(squared_distance(g["x"], g["z"])) / r(2 * g["sigma"] ** 2)))


@route("rbf_from_width")
def distance_first(g, r):
    return math.exp(-r(length(difference(g["x"], g["z"]), r) ** 2 / r(2 * g["sigma"] ** 2)))


@slip("rbf_from_width")
def gamma_without_its_two(g, r):
    return decay(r(1 / g["sigma"] ** 2), squared_distance(g["x"], g["z"]), r)


@slip("rbf_from_width")
def width_used_as_gamma(g, r):
    return decay(g["sigma"], squared_distance(g["x"], g["z"]), r)


@slip("rbf_from_width")
def bell_of_plain_distance(g, r):
    return decay(r(1 / (2 * g["sigma"] ** 2)), length(difference(g["x"], g["z"]), r), r)


@slip("rbf_from_width")
def width_left_unsquared(g, r):
    return decay(r(1 / (2 * g["sigma"])), squared_distance(g["x"], g["z"]), r)


@slip("rbf_from_width")
def two_squared_with_the_width(g, r):
    return decay(r(1 / (2 * g["sigma"]) ** 2), squared_distance(g["x"], g["z"]), r)


@route("misprinted_rbf")
def whole_difference_squared(g, r):
    return decay(g["gamma"], squared_distance(g["x"], g["z"]), r)


@slip("misprinted_rbf")
def rbf_as_printed(g, r):
    return decay(g["gamma"], sum(g["x"]) - dot(g["z"], g["z"]), r)


@slip("misprinted_rbf")
def difference_of_squares(g, r):
    return decay(g["gamma"], dot(g["x"], g["x"]) - dot(g["z"], g["z"]), r)


@slip("misprinted_rbf")
def mended_to_plain_distance(g, r):
    return decay(g["gamma"], length(difference(g["x"], g["z"]), r), r)


@slip("misprinted_rbf")
def summed_before_squaring(g, r):
    return decay(g["gamma"], sum(difference(g["x"], g["z"])) ** 2, r)


@slip("misprinted_rbf")
def minus_sign_lost(g, r):
    return decay(-g["gamma"], squared_distance(g["x"], g["z"]), r)


def chi_squared_sum(g, r):
    return sum(r((x - z) ** 2 / (x + z)) for x, z in zip(g["x"], g["z"], strict=True) if x + z)


def pearson_sum(g, r):
    return sum(r((x - z) ** 2 / z) for x, z in zip(g["x"], g["z"], strict=True) if z)


@route("misprinted_chi_squared")
def bin_by_bin(g, r):
    return decay(g["gamma"], chi_squared_sum(g, r), r)


@route("misprinted_chi_squared")
def sum_typed_into_the_exponential(g, r):
    return math.exp(-g["gamma"] * chi_squared_sum(g, r))


@slip("misprinted_chi_squared")
def exponential_left_out(g, r):
    return chi_squared_sum(g, r)


@slip("misprinted_chi_squared")
def pearson_inside_the_exponential(g, r):
    return decay(g["gamma"], pearson_sum(g, r), r)


@slip("misprinted_chi_squared")
def chi_squared_as_printed(g, r):
    return pearson_sum(g, r)


@slip("misprinted_chi_squared")
def gamma_left_out(g, r):
    return decay(1, chi_squared_sum(g, r), r)


@slip("misprinted_chi_squared")
def one_fraction_for_all_bins(g, r):
    return decay(g["gamma"], squared_distance(g["x"], g["z"]) / (sum(g["x"]) + sum(g["z"])), r)


@route("gamma_in_new_units")
def gamma_times_squared_factor(g, r):
    return g["gamma"] * g["factor"] ** 2


@route("gamma_in_new_units")
def gamma_over_shrinking_of_squares(g, r):
    return g["gamma"] / r(1 / g["factor"] ** 2)


@slip("gamma_in_new_units")
def factor_left_unsquared(g, r):
    return g["gamma"] * g["factor"]


@slip("gamma_in_new_units")
def gamma_over_squared_factor(g, r):
    return g["gamma"] / g["factor"] ** 2


@slip("gamma_in_new_units")
def gamma_divided_like_the_features(g, r):
    return g["gamma"] / g["factor"]


@slip("gamma_in_new_units")
def gamma_unchanged(g, r):
    return g["gamma"]


@route("support_vector_bound")
def share_of_support_vectors(g, r):
    return (g["free"] + g["bound"]) / g["n"]


@slip("support_vector_bound")
def free_vectors_only(g, r):
    return g["free"] / g["n"]


@slip("support_vector_bound")
def bound_vectors_only(g, r):
    return g["bound"] / g["n"]


@slip("support_vector_bound")
def training_errors_added_on_top(g, r):
    return (g["free"] + g["bound"] + g["errors"]) / g["n"]


@slip("support_vector_bound")
def training_error_given_as_bound(g, r):
    return g["errors"] / g["n"]


@slip("support_vector_bound")
def bound_left_as_a_count(g, r):
    return g["free"] + g["bound"]


def schemes(g, rest=None, one=None):
    """The right table, but for the entries given for one-vs-rest and for one-vs-one."""
    return {
        "one_vs_rest": {"machines": g["classes"], "cases": g["classes"] * g["each"]} | (rest or {}),
        "one_vs_one": {"machines": math.comb(g["classes"], 2), "cases": 2 * g["each"]} | (one or {}),
    }


@route("machines_for_classes")
def classes_and_pairs_of_classes(g, r):
    return schemes(g)


@slip("machines_for_classes")
def ordered_pairs_counted(g, r):
    return schemes(g, one={"machines": g["classes"] * (g["classes"] - 1)})


@slip("machines_for_classes")
def pairs_trained_on_all_cases(g, r):
    return schemes(g, one={"cases": g["classes"] * g["each"]})


@slip("machines_for_classes")
def cases_of_one_class_only(g, r):
    return schemes(g, rest={"cases": g["each"]}, one={"cases": g["each"]})


@slip("machines_for_classes")
def last_class_needs_no_machine(g, r):
    return schemes(g, rest={"machines": g["classes"] - 1})


@slip("machines_for_classes")
def only_the_rest_counted_as_cases(g, r):
    return schemes(g, rest={"cases": (g["classes"] - 1) * g["each"]})
