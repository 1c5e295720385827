"""Calculator routes and slips for the SVM sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip


def dot(x, z):
    return sum(left * right for left, right in zip(x, z, strict=True))


def difference(x, z):
    return [left - right for left, right in zip(x, z, strict=True)]


def squared_distance(x, z, r):
    return r(sum(r(gap**2) for gap in difference(x, z)))


def squared_length(w, r):
    return r(sum(r(weight**2) for weight in w))


def length(w, r):
    return r(math.sqrt(squared_length(w, r)))


def unsigned_decision_value(g):
    return abs(dot(g["w"], g["x"]) + g["b"])


@route("distance_to_boundary")
def value_over_length(g, r):
    return unsigned_decision_value(g) / length(g["w"], r)


@slip("distance_to_boundary")
def decision_value_as_the_distance(g, r):
    return unsigned_decision_value(g)


@slip("distance_to_boundary")
def value_over_squared_length(g, r):
    return unsigned_decision_value(g) / squared_length(g["w"], r)


@slip("distance_to_boundary")
def intercept_left_out_of_the_distance(g, r):
    return value_over_length({**g, "b": 0}, r)


@route("margin_from_weights")
def one_over_length(g, r):
    return 1 / length(g["w"], r)


@slip("margin_from_weights")
def full_width_for_margin(g, r):
    return 2 / length(g["w"], r)


@slip("margin_from_weights")
def one_over_squared_length(g, r):
    return 1 / squared_length(g["w"], r)


@slip("margin_from_weights")
def length_given_as_the_margin(g, r):
    return math.sqrt(squared_length(g["w"], r))


def nearer_positive(g):
    _, positive = min((math.dist(point, g["negative"]), point) for point in g["positives"])
    return positive


def machine_from_alpha(g, alpha, r):
    positive = nearer_positive(g)
    w = [r(alpha) * gap for gap in difference(positive, g["negative"])]
    written_w = [r(weight) for weight in w]
    b = 1 - dot(written_w, positive)
    return {"alpha": alpha, "w1": w[0], "w2": w[1], "b": b, "margin": 1 / length(written_w, r)}


@route("svm_by_hand")
def alpha_first_then_own_entries(g, r):
    return machine_from_alpha(g, 2 / squared_distance(nearer_positive(g), g["negative"], r), r)


@route("svm_by_hand")
def bisector_in_fractions(g, r):
    positive = nearer_positive(g)
    gap = difference(positive, g["negative"])
    squared_gap = dot(gap, gap)
    return {
        "alpha": 2 / squared_gap,
        "w1": 2 * gap[0] / squared_gap,
        "w2": 2 * gap[1] / squared_gap,
        "b": 1 - 2 * dot(gap, positive) / squared_gap,
        "margin": r(math.sqrt(squared_gap)) / 2,
    }


@slip("svm_by_hand")
def margin_as_the_whole_street(g, r):
    answer = alpha_first_then_own_entries(g, r)
    return {**answer, "margin": 2 * answer["margin"]}


@slip("svm_by_hand")
def weights_point_to_the_negative_class(g, r):
    answer = alpha_first_then_own_entries(g, r)
    return {**answer, "w1": -answer["w1"], "w2": -answer["w2"], "b": -answer["b"]}


@slip("svm_by_hand")
def alpha_without_the_two(g, r):
    return machine_from_alpha(g, 1 / squared_distance(nearer_positive(g), g["negative"], r), r)


def shortfalls(g, r):
    return [r(1 - y * score) for y, score in zip(g["y"], g["scores"], strict=True)]


def slack_answer(g, slacks, r):
    total = sum(slacks)
    return {"total_slack": total, "objective": dot(g["w"], g["w"]) / 2 + r(g["C"] * r(total))}


@route("slack_and_objective")
def hinge_case_by_case(g, r):
    return slack_answer(g, [max(0, shortfall) for shortfall in shortfalls(g, r)], r)


@slip("slack_and_objective")
def slack_for_mistakes_only(g, r):
    return slack_answer(g, [shortfall for shortfall in shortfalls(g, r) if shortfall > 1], r)


@slip("slack_and_objective")
def negative_slack_kept(g, r):
    return slack_answer(g, shortfalls(g, r), r)


@slip("slack_and_objective")
def length_left_unsquared(g, r):
    total = hinge_case_by_case(g, r)["total_slack"]
    return {"total_slack": total, "objective": r(length(g["w"], r) / 2) + r(g["C"] * r(total))}


def clipped(g, move):
    return {"best_move": move, "alpha": min(move, g["C"])}


@route("clipped_smo_step")
def wishes_over_curvature(g, r):
    return clipped(g, 2 / squared_distance(g["positive"], g["negative"], r))


@slip("clipped_smo_step")
def move_never_clipped(g, r):
    move = wishes_over_curvature(g, r)["best_move"]
    return {"best_move": move, "alpha": move}


@slip("clipped_smo_step")
def wishes_one_apart(g, r):
    return clipped(g, 1 / squared_distance(g["positive"], g["negative"], r))


@slip("clipped_smo_step")
def cross_term_not_doubled(g, r):
    positive, negative = g["positive"], g["negative"]
    return clipped(g, 2 / (dot(positive, positive) + dot(negative, negative) - dot(positive, negative)))


def kernel_sum(g, r, degree=2):
    total = 0
    for vector, y, alpha in zip(g["vectors"], g["y"], g["alpha"], strict=True):
        total += r(alpha * y * (1 + dot(vector, g["x"])) ** degree)
    return total


@route("kernel_decision")
def vector_by_vector(g, r):
    return kernel_sum(g, r) + g["b"]


@slip("kernel_decision")
def labels_left_out(g, r):
    return vector_by_vector({**g, "y": [1] * len(g["y"])}, r)


@slip("kernel_decision")
def intercept_not_added(g, r):
    return kernel_sum(g, r)


@slip("kernel_decision")
def kernel_left_unsquared(g, r):
    return kernel_sum(g, r, degree=1) + g["b"]


@route("misprinted_polynomial")
def one_inside_the_power(g, r):
    return (1 + dot(g["x"], g["z"])) ** g["degree"]


@slip("misprinted_polynomial")
def polynomial_as_printed(g, r):
    return 1 + dot(g["x"], g["z"]) ** g["degree"]


@slip("misprinted_polynomial")
def constant_dropped(g, r):
    return dot(g["x"], g["z"]) ** g["degree"]


@route("rbf_from_width")
def exponent_as_one_fraction(g, r):
    return math.exp(-r(squared_distance(g["x"], g["z"], r) / r(2 * g["sigma"] ** 2)))


@route("rbf_from_width")
def gamma_first(g, r):
    return squared_differences({**g, "gamma": r(1 / (2 * r(g["sigma"] ** 2)))}, r)


@slip("rbf_from_width")
def width_without_the_two(g, r):
    return math.exp(-r(squared_distance(g["x"], g["z"], r) / r(g["sigma"] ** 2)))


@slip("rbf_from_width")
def width_left_unsquared(g, r):
    return math.exp(-r(squared_distance(g["x"], g["z"], r) / r(2 * g["sigma"])))


@slip("rbf_from_width")
def plain_distance_in_the_bell(g, r):
    return math.exp(-r(length(difference(g["x"], g["z"]), r) / r(2 * g["sigma"] ** 2)))


@route("misprinted_rbf")
def squared_differences(g, r):
    return math.exp(-r(g["gamma"] * squared_distance(g["x"], g["z"], r)))


@slip("misprinted_rbf")
def rbf_as_printed(g, r):
    return math.exp(-r(g["gamma"] * (sum(g["x"]) - dot(g["z"], g["z"]))))


@slip("misprinted_rbf")
def difference_of_squares(g, r):
    return math.exp(-r(g["gamma"] * (dot(g["x"], g["x"]) - dot(g["z"], g["z"]))))


@slip("misprinted_rbf")
def plain_distance_times_gamma(g, r):
    return math.exp(-r(g["gamma"] * length(difference(g["x"], g["z"]), r)))


def chi_squared_sum(g, r):
    return sum(r((x - z) ** 2 / (x + z)) for x, z in zip(g["x"], g["z"], strict=True) if x + z)


def pearson_sum(g, r):
    return sum(r((x - z) ** 2 / z) for x, z in zip(g["x"], g["z"], strict=True) if z)


@route("misprinted_chi_squared")
def bin_by_bin(g, r):
    return math.exp(-r(g["gamma"] * r(chi_squared_sum(g, r))))


@slip("misprinted_chi_squared")
def exponential_left_out(g, r):
    return chi_squared_sum(g, r)


@slip("misprinted_chi_squared")
def expected_count_kept_as_the_divisor(g, r):
    return math.exp(-r(g["gamma"] * r(pearson_sum(g, r))))


@slip("misprinted_chi_squared")
def gamma_left_out(g, r):
    return math.exp(-r(chi_squared_sum(g, r)))


@route("gamma_in_new_units")
def times_the_squared_factor(g, r):
    return g["gamma"] * g["factor"] ** 2


@slip("gamma_in_new_units")
def times_the_plain_factor(g, r):
    return g["gamma"] * g["factor"]


@slip("gamma_in_new_units")
def over_the_squared_factor(g, r):
    return g["gamma"] / g["factor"] ** 2


@slip("gamma_in_new_units")
def divided_like_the_features(g, r):
    return g["gamma"] / g["factor"]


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
def training_errors_added(g, r):
    return (g["free"] + g["bound"] + g["errors"]) / g["n"]


@route("machines_for_classes")
def classes_and_pairs(g, r):
    return {
        "one_vs_rest": {"machines": g["classes"], "cases": g["classes"] * g["each"]},
        "one_vs_one": {"machines": math.comb(g["classes"], 2), "cases": 2 * g["each"]},
    }


@slip("machines_for_classes")
def each_pair_counted_twice(g, r):
    answer = classes_and_pairs(g, r)
    answer["one_vs_one"]["machines"] *= 2
    return answer


@slip("machines_for_classes")
def pairs_trained_on_all_cases(g, r):
    answer = classes_and_pairs(g, r)
    answer["one_vs_one"]["cases"] = g["classes"] * g["each"]
    return answer


@slip("machines_for_classes")
def last_class_given_no_machine(g, r):
    answer = classes_and_pairs(g, r)
    answer["one_vs_rest"]["machines"] -= 1
    return answer
