"""Calculator routes and slips for the bias and variance sheet, model-written from the prompts alone."""

from tests.fairness.registry import route, slip


def mean(values):
    return sum(values) / len(values)


def mean_square(values, centre, r, lost=0):
    return sum(r((value - centre) ** 2) for value in values) / (len(values) - lost)


def variance(values, r, lost=0):
    return mean_square(values, r(mean(values)), r, lost)


def shortcut_variance(values, r):
    return r(mean([value**2 for value in values])) - r(r(mean(values)) ** 2)


def offset(values, target, r):
    return r(r(mean(values)) - target)


def three_terms(bias_squared, spread, noise, r):
    return {"bias_squared": bias_squared, "variance": spread, "error": r(bias_squared) + r(spread) + noise}


def squared_bias(g, r):
    return offset(g["fits"], g["truth"], r) ** 2


@route("terms_at_a_point")
def terms_added_up(g, r):
    return three_terms(squared_bias(g, r), variance(g["fits"], r), g["sigma"] ** 2, r)


@route("terms_at_a_point")
def variance_as_what_the_bias_leaves(g, r):
    bias_squared = squared_bias(g, r)
    from_truth = r(mean_square(g["fits"], g["truth"], r))
    return three_terms(bias_squared, from_truth - r(bias_squared), g["sigma"] ** 2, r)


@route("terms_at_a_point")
def variance_of_fits_by_shortcut(g, r):
    return three_terms(squared_bias(g, r), shortcut_variance(g["fits"], r), g["sigma"] ** 2, r)


@slip("terms_at_a_point")
def sample_variance_of_fits(g, r):
    return three_terms(squared_bias(g, r), variance(g["fits"], r, lost=1), g["sigma"] ** 2, r)


@slip("terms_at_a_point")
def noise_left_unsquared(g, r):
    return three_terms(squared_bias(g, r), variance(g["fits"], r), g["sigma"], r)


@slip("terms_at_a_point")
def noise_left_out(g, r):
    return three_terms(squared_bias(g, r), variance(g["fits"], r), 0, r)


@slip("terms_at_a_point")
def variance_around_the_truth(g, r):
    return three_terms(squared_bias(g, r), mean_square(g["fits"], g["truth"], r), g["sigma"] ** 2, r)


@slip("terms_at_a_point")
def bias_left_unsquared(g, r):
    return three_terms(offset(g["fits"], g["truth"], r), variance(g["fits"], r), g["sigma"] ** 2, r)


def points(g):
    """Each test point's fits, with its truth."""
    return list(zip(zip(*g["fits"], strict=True), g["truth"], strict=True))


def mean_squared_error(g, r):
    return mean([r(mean_square(fits, truth, r)) for fits, truth in points(g)])


@route("terms_over_points")
def point_by_point(g, r):
    return {
        "bias_squared": mean([r(offset(fits, truth, r) ** 2) for fits, truth in points(g)]),
        "variance": mean([r(variance(fits, r)) for fits, _ in points(g)]),
    }


@route("terms_over_points")
def mean_error_less_mean_bias(g, r):
    answer = point_by_point(g, r)
    return answer | {"variance": r(mean_squared_error(g, r)) - r(answer["bias_squared"])}


@slip("terms_over_points")
def sample_variance_at_each_point(g, r):
    return point_by_point(g, r) | {"variance": mean([r(variance(fits, r, lost=1)) for fits, _ in points(g)])}


@slip("terms_over_points")
def biases_averaged_before_squaring(g, r):
    bias = r(mean([offset(fits, truth, r) for fits, truth in points(g)]))
    return point_by_point(g, r) | {"bias_squared": bias**2}


@slip("terms_over_points")
def variance_around_each_truth(g, r):
    return point_by_point(g, r) | {"variance": mean_squared_error(g, r)}


@slip("terms_over_points")
def each_fit_squared_for_the_bias(g, r):
    return point_by_point(g, r) | {"bias_squared": mean_squared_error(g, r)}


@slip("terms_over_points")
def summed_over_the_points(g, r):
    return {term: value * len(g["truth"]) for term, value in point_by_point(g, r).items()}


@route("noise_apart_from_bias")
def mean_reading_as_truth(g, r):
    return {"bias_squared": offset(g["readings"], g["mean_fit"], r) ** 2, "noise": variance(g["readings"], r)}


@route("noise_apart_from_bias")
def noise_by_shortcut(g, r):
    return mean_reading_as_truth(g, r) | {"noise": shortcut_variance(g["readings"], r)}


@slip("noise_apart_from_bias")
def noise_folded_into_bias(g, r):
    return mean_reading_as_truth(g, r) | {"bias_squared": mean_square(g["readings"], g["mean_fit"], r)}


@slip("noise_apart_from_bias")
def sample_variance_of_readings(g, r):
    return mean_reading_as_truth(g, r) | {"noise": variance(g["readings"], r, lost=1)}


@slip("noise_apart_from_bias")
def noise_around_the_prediction(g, r):
    return mean_reading_as_truth(g, r) | {"noise": mean_square(g["readings"], g["mean_fit"], r)}


@slip("noise_apart_from_bias")
def noise_as_standard_deviation(g, r):
    return mean_reading_as_truth(g, r) | {"noise": r(variance(g["readings"], r)) ** 0.5}


@slip("noise_apart_from_bias")
def distance_given_for_squared_bias(g, r):
    return mean_reading_as_truth(g, r) | {"bias_squared": abs(offset(g["readings"], g["mean_fit"], r))}


def two_variances(g, noise, parameters):
    return {"polynomial": noise * parameters / g["n"], "neighbours": noise / g["k"]}


@route("variance_by_formula")
def both_formulas_in_one_go(g, r):
    return two_variances(g, g["sigma"] ** 2, g["degree"] + 1)


@route("variance_by_formula")
def parameters_per_case_first(g, r):
    return both_formulas_in_one_go(g, r) | {"polynomial": g["sigma"] ** 2 * r((g["degree"] + 1) / g["n"])}


@slip("variance_by_formula")
def intercept_not_counted(g, r):
    return two_variances(g, g["sigma"] ** 2, g["degree"])


@slip("variance_by_formula")
def sigma_left_unsquared(g, r):
    return two_variances(g, g["sigma"], g["degree"] + 1)


@slip("variance_by_formula")
def neighbours_counted_as_parameters(g, r):
    return both_formulas_in_one_go(g, r) | {"neighbours": g["sigma"] ** 2 * g["k"] / g["n"]}


@slip("variance_by_formula")
def neighbour_variance_divided_by_inputs_too(g, r):
    return both_formulas_in_one_go(g, r) | {"neighbours": r(g["sigma"] ** 2 / g["k"]) / g["n"]}


def voted_cases(g, r):
    """For each case: its bias, its variance, and the share of fits that are right."""
    cases = []
    for votes, truth in zip(g["votes"], g["truth"], strict=True):
        bias = int(votes[truth] < max(votes))
        cases.append((bias, r(1 - max(votes) / sum(votes)), r(votes[truth] / sum(votes))))
    return cases


def bias_plus_net_variance(g, weighted_variances, r):
    bias = mean([biased for biased, _, _ in voted_cases(g, r)])
    net_variance = mean(weighted_variances)
    return {"bias": bias, "net_variance": net_variance, "error": r(bias) + r(net_variance)}


def with_fixed_weight(g, weight_when_biased, r):
    weighted = [weight_when_biased * spread if biased else spread for biased, spread, _ in voted_cases(g, r)]
    return bias_plus_net_variance(g, weighted, r)


def error_less_bias(g, r):
    cases = voted_cases(g, r)
    bias = mean([biased for biased, _, _ in cases])
    error = mean([1 - right for _, _, right in cases])
    return {"bias": bias, "net_variance": r(error) - r(bias), "error": error}


def with_error_counted_directly(g, answer, r):
    return answer | {"error": error_less_bias(g, r)["error"]}


def wrong_votes_as_bias(g, r):
    answer = error_less_bias(g, r)
    return answer | {"bias": answer["error"]}


@route("votes_of_two_classes")
def variances_with_signs(g, r):
    return with_fixed_weight(g, -1, r)


@route("votes_of_two_classes")
def two_class_error_less_bias(g, r):
    return error_less_bias(g, r)


@slip("votes_of_two_classes")
def variance_always_added(g, r):
    return with_fixed_weight(g, 1, r)


@slip("votes_of_two_classes")
def plain_variance_beside_counted_error(g, r):
    return with_error_counted_directly(g, with_fixed_weight(g, 1, r), r)


@slip("votes_of_two_classes")
def variance_of_biased_cases_dropped(g, r):
    return with_fixed_weight(g, 0, r)


@slip("votes_of_two_classes")
def share_of_wrong_votes_given_for_bias(g, r):
    return wrong_votes_as_bias(g, r)


@slip("votes_of_two_classes")
def variance_measured_from_true_class(g, r):
    weighted = [right - 1 if biased else 1 - right for biased, _, right in voted_cases(g, r)]
    return bias_plus_net_variance(g, weighted, r)


@route("votes_of_three_classes")
def weight_of_each_variance(g, r):
    weighted = [r(-r(right / spread) * spread) if biased else spread for biased, spread, right in voted_cases(g, r)]
    return bias_plus_net_variance(g, weighted, r)


@route("votes_of_three_classes")
def three_class_error_less_bias(g, r):
    return error_less_bias(g, r)


@slip("votes_of_three_classes")
def two_class_weight_used(g, r):
    return with_fixed_weight(g, -1, r)


@slip("votes_of_three_classes")
def two_class_weight_beside_counted_error(g, r):
    return with_error_counted_directly(g, with_fixed_weight(g, -1, r), r)


@slip("votes_of_three_classes")
def variance_never_weighted(g, r):
    return with_fixed_weight(g, 1, r)


@slip("votes_of_three_classes")
def weight_as_share_of_all_fits(g, r):
    weighted = [r(-right * spread) if biased else spread for biased, spread, right in voted_cases(g, r)]
    return bias_plus_net_variance(g, weighted, r)


@slip("votes_of_three_classes")
def error_rate_given_for_bias(g, r):
    return wrong_votes_as_bias(g, r)


def bagged(spread, correlation, trees, r):
    return r(correlation * spread) + r((1 - correlation) * spread / trees)


@route("variance_after_bagging")
def shared_part_plus_averaged_part(g, r):
    return bagged(g["variance"], g["correlation"], g["trees"], r)


@route("variance_after_bagging")
def factor_first(g, r):
    return g["variance"] * r(g["correlation"] + r((1 - g["correlation"]) / g["trees"]))


@slip("variance_after_bagging")
def trees_taken_as_independent(g, r):
    return g["variance"] / g["trees"]


@slip("variance_after_bagging")
def shared_part_only(g, r):
    return g["correlation"] * g["variance"]


@slip("variance_after_bagging")
def whole_variance_averaged_on_top(g, r):
    return r(g["correlation"] * g["variance"]) + r(g["variance"] / g["trees"])


@slip("variance_after_bagging")
def variance_squared_again(g, r):
    return bagged(g["variance"] ** 2, g["correlation"], g["trees"], r)


@slip("variance_after_bagging")
def correlation_and_its_complement_swapped(g, r):
    return bagged(g["variance"], 1 - g["correlation"], g["trees"], r)
