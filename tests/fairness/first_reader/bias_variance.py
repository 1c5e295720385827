"""Calculator routes and slips for the bias and variance sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip


def mean(values):
    return sum(values) / len(values)


def mean_square(values, centre, r):
    return mean([r((value - centre) ** 2) for value in values])


def variance(values, r):
    return mean_square(values, r(mean(values)), r)


def variance_by_shortcut(values):
    """Both large terms are short exact decimals, which a student copies whole before subtracting."""
    return mean([value**2 for value in values]) - mean(values) ** 2


def sample_variance(values, r):
    return variance(values, r) * len(values) / (len(values) - 1)


def bias(fits, truth, r):
    return r(mean(fits)) - truth


def three_terms(bias_squared, spread, noise, r):
    return {"bias_squared": bias_squared, "variance": spread, "error": r(bias_squared) + r(spread) + noise}


def point_bias(g, r):
    return bias(g["fits"], g["truth"], r)


@route("terms_at_a_point")
def point_by_deviations(g, r):
    return three_terms(point_bias(g, r) ** 2, variance(g["fits"], r), g["sigma"] ** 2, r)


@route("terms_at_a_point")
def point_by_shortcut_variance(g, r):
    return three_terms(point_bias(g, r) ** 2, variance_by_shortcut(g["fits"]), g["sigma"] ** 2, r)


@route("terms_at_a_point")
def point_by_errors_against_the_truth(g, r):
    bias_squared = point_bias(g, r) ** 2
    fit_error = r(mean_square(g["fits"], g["truth"], r))
    return {"bias_squared": bias_squared, "variance": fit_error - r(bias_squared), "error": fit_error + g["sigma"] ** 2}


@slip("terms_at_a_point")
def point_with_sample_variance(g, r):
    return three_terms(point_bias(g, r) ** 2, sample_variance(g["fits"], r), g["sigma"] ** 2, r)


@slip("terms_at_a_point")
def point_with_sigma_not_squared(g, r):
    return three_terms(point_bias(g, r) ** 2, variance(g["fits"], r), g["sigma"], r)


@slip("terms_at_a_point")
def point_without_noise(g, r):
    return three_terms(point_bias(g, r) ** 2, variance(g["fits"], r), 0, r)


@slip("terms_at_a_point")
def point_with_variance_about_the_truth(g, r):
    return three_terms(point_bias(g, r) ** 2, mean_square(g["fits"], g["truth"], r), g["sigma"] ** 2, r)


@slip("terms_at_a_point")
def point_with_bias_not_squared(g, r):
    return three_terms(abs(point_bias(g, r)), variance(g["fits"], r), g["sigma"] ** 2, r)


@slip("terms_at_a_point")
def point_with_errors_squared_before_averaging(g, r):
    return three_terms(mean_square(g["fits"], g["truth"], r), variance(g["fits"], r), g["sigma"] ** 2, r)


def points(g):
    """Each test point's fits, with its true value."""
    return list(zip(zip(*g["fits"], strict=True), g["truth"], strict=True))


@route("terms_over_points")
def points_by_deviations(g, r):
    return {
        "bias_squared": mean([r(bias(fits, truth, r) ** 2) for fits, truth in points(g)]),
        "variance": mean([r(variance(fits, r)) for fits, _ in points(g)]),
    }


@route("terms_over_points")
def points_by_shortcut_variance(g, r):
    return points_by_deviations(g, r) | {"variance": mean([r(variance_by_shortcut(fits)) for fits, _ in points(g)])}


@route("terms_over_points")
def points_by_error_less_bias(g, r):
    bias_squared = points_by_deviations(g, r)["bias_squared"]
    error = r(mean([mean_square(fits, truth, r) for fits, truth in points(g)]))
    return {"bias_squared": bias_squared, "variance": error - r(bias_squared)}


@slip("terms_over_points")
def points_with_sample_variance(g, r):
    return points_by_deviations(g, r) | {"variance": mean([r(sample_variance(fits, r)) for fits, _ in points(g)])}


@slip("terms_over_points")
def points_with_biases_averaged_before_squaring(g, r):
    mean_bias = r(mean([bias(fits, truth, r) for fits, truth in points(g)]))
    return points_by_deviations(g, r) | {"bias_squared": mean_bias**2}


@slip("terms_over_points")
def points_summed_and_not_averaged(g, r):
    return {term: value * len(g["truth"]) for term, value in points_by_deviations(g, r).items()}


@slip("terms_over_points")
def points_with_variance_about_the_truth(g, r):
    error = mean([r(mean_square(fits, truth, r)) for fits, truth in points(g)])
    return points_by_deviations(g, r) | {"variance": error}


@slip("terms_over_points")
def points_with_errors_squared_before_averaging(g, r):
    error = mean([r(mean_square(fits, truth, r)) for fits, truth in points(g)])
    return points_by_deviations(g, r) | {"bias_squared": error}


@slip("terms_over_points")
def points_with_bias_not_squared(g, r):
    return points_by_deviations(g, r) | {"bias_squared": mean([abs(bias(fits, truth, r)) for fits, truth in points(g)])}


@slip("terms_over_points")
def points_with_variance_along_rows(g, r):
    return points_by_deviations(g, r) | {"variance": mean([r(variance(row, r)) for row in g["fits"]])}


@route("noise_apart_from_bias")
def noise_by_deviations(g, r):
    return {"bias_squared": (g["mean_fit"] - r(mean(g["readings"]))) ** 2, "noise": variance(g["readings"], r)}


@route("noise_apart_from_bias")
def noise_by_shortcut_variance(g, r):
    return noise_by_deviations(g, r) | {"noise": variance_by_shortcut(g["readings"])}


@slip("noise_apart_from_bias")
def noise_counted_into_the_bias(g, r):
    return noise_by_deviations(g, r) | {"bias_squared": mean_square(g["readings"], g["mean_fit"], r)}


@slip("noise_apart_from_bias")
def noise_as_sample_variance(g, r):
    return noise_by_deviations(g, r) | {"noise": sample_variance(g["readings"], r)}


@slip("noise_apart_from_bias")
def noise_about_the_prediction(g, r):
    return noise_by_deviations(g, r) | {"noise": mean_square(g["readings"], g["mean_fit"], r)}


@slip("noise_apart_from_bias")
def noise_as_standard_deviation(g, r):
    return noise_by_deviations(g, r) | {"noise": math.sqrt(r(variance(g["readings"], r)))}


@slip("noise_apart_from_bias")
def noise_beside_a_bias_not_squared(g, r):
    return noise_by_deviations(g, r) | {"bias_squared": abs(g["mean_fit"] - r(mean(g["readings"])))}


@route("variance_by_formula")
def variances_in_one_go(g, r):
    return {"polynomial": g["sigma"] ** 2 * (g["degree"] + 1) / g["n"], "neighbours": g["sigma"] ** 2 / g["k"]}


@route("variance_by_formula")
def variances_from_parameters_per_input(g, r):
    return variances_in_one_go(g, r) | {"polynomial": g["sigma"] ** 2 * r((g["degree"] + 1) / g["n"])}


@slip("variance_by_formula")
def degree_as_number_of_parameters(g, r):
    return variances_in_one_go(g, r) | {"polynomial": g["sigma"] ** 2 * g["degree"] / g["n"]}


@slip("variance_by_formula")
def variances_with_sigma_not_squared(g, r):
    return {"polynomial": g["sigma"] * (g["degree"] + 1) / g["n"], "neighbours": g["sigma"] / g["k"]}


@slip("variance_by_formula")
def neighbours_treated_as_parameters(g, r):
    return variances_in_one_go(g, r) | {"neighbours": g["sigma"] ** 2 * g["k"] / g["n"]}


@slip("variance_by_formula")
def polynomial_given_the_variance_of_a_mean(g, r):
    return variances_in_one_go(g, r) | {"polynomial": g["sigma"] ** 2 / g["n"]}


@slip("variance_by_formula")
def noise_added_to_both_variances(g, r):
    return {model: value + g["sigma"] ** 2 for model, value in variances_in_one_go(g, r).items()}


def voted_cases(g):
    """For each case: its bias, the share of fits against the main prediction, and the share that are right."""
    cases = []
    for votes, truth in zip(g["votes"], g["truth"], strict=True):
        fits = sum(votes)
        cases.append((int(votes[truth] < max(votes)), (fits - max(votes)) / fits, votes[truth] / fits))
    return cases


def biased_share(g):
    return mean([biased for biased, _, _ in voted_cases(g)])


def wrong_share(g):
    return mean([1 - right for _, _, right in voted_cases(g)])


def decomposed(g, r, net_variances):
    net = mean(net_variances)
    return {"bias": biased_share(g), "net_variance": net, "error": r(biased_share(g)) + r(net)}


@route("votes_of_two_classes")
def two_classes_by_signed_variances(g, r):
    return decomposed(g, r, [r(-against if biased else against) for biased, against, _ in voted_cases(g)])


@route("votes_of_two_classes")
def two_classes_by_error_less_bias(g, r):
    return {"bias": biased_share(g), "net_variance": r(wrong_share(g)) - r(biased_share(g)), "error": wrong_share(g)}


@slip("votes_of_two_classes")
def two_classes_with_all_variance_added(g, r):
    return decomposed(g, r, [r(against) for _, against, _ in voted_cases(g)])


@slip("votes_of_two_classes")
def two_classes_with_plain_variance_and_counted_error(g, r):
    return two_classes_with_all_variance_added(g, r) | {"error": wrong_share(g)}


@slip("votes_of_two_classes")
def two_classes_with_biased_variance_ignored(g, r):
    return decomposed(g, r, [0 if biased else r(against) for biased, against, _ in voted_cases(g)])


@slip("votes_of_two_classes")
def two_classes_with_variance_against_the_truth(g, r):
    return decomposed(g, r, [r(right - 1 if biased else 1 - right) for biased, _, right in voted_cases(g)])


@slip("votes_of_two_classes")
def two_classes_with_error_of_the_main_prediction(g, r):
    return two_classes_by_signed_variances(g, r) | {"error": biased_share(g)}


@slip("votes_of_two_classes")
def two_classes_summed_and_not_averaged(g, r):
    return {term: value * len(g["truth"]) for term, value in two_classes_by_signed_variances(g, r).items()}


@route("votes_of_three_classes")
def three_classes_by_weights_of_variance(g, r):
    net_variances = []
    for biased, against, right in voted_cases(g):
        weight = -r(right / against) if biased else 1
        net_variances.append(r(weight * r(against)))
    return decomposed(g, r, net_variances)


@route("votes_of_three_classes")
def three_classes_by_votes_that_help(g, r):
    return decomposed(g, r, [r(-right if biased else against) for biased, against, right in voted_cases(g)])


@route("votes_of_three_classes")
def three_classes_by_error_less_bias(g, r):
    return two_classes_by_error_less_bias(g, r)


@slip("votes_of_three_classes")
def three_classes_by_the_rule_for_two(g, r):
    return two_classes_by_signed_variances(g, r)


@slip("votes_of_three_classes")
def three_classes_by_the_rule_for_two_and_counted_error(g, r):
    return two_classes_by_signed_variances(g, r) | {"error": wrong_share(g)}


@slip("votes_of_three_classes")
def three_classes_with_all_variance_added(g, r):
    return two_classes_with_all_variance_added(g, r)


@slip("votes_of_three_classes")
def three_classes_with_weight_over_all_fits(g, r):
    return decomposed(g, r, [r(-right * against if biased else against) for biased, against, right in voted_cases(g)])


@slip("votes_of_three_classes")
def three_classes_with_biased_variance_ignored(g, r):
    return two_classes_with_biased_variance_ignored(g, r)


@slip("votes_of_three_classes")
def three_classes_with_weight_not_multiplied_by_variance(g, r):
    return decomposed(g, r, [r(-right / against if biased else against) for biased, against, right in voted_cases(g)])


@route("variance_after_bagging")
def bagging_by_two_terms(g, r):
    return r(g["correlation"] * g["variance"]) + r((1 - g["correlation"]) * g["variance"] / g["trees"])


@route("variance_after_bagging")
def bagging_by_one_factor(g, r):
    return g["variance"] * r(g["correlation"] + (1 - g["correlation"]) / g["trees"])


@route("variance_after_bagging")
def bagging_by_summed_covariances(g, r):
    trees = g["trees"]
    return (trees * g["variance"] + trees * (trees - 1) * r(g["correlation"] * g["variance"])) / trees**2


@slip("variance_after_bagging")
def bagging_as_if_independent(g, r):
    return g["variance"] / g["trees"]


@slip("variance_after_bagging")
def bagging_as_its_floor(g, r):
    return g["correlation"] * g["variance"]


@slip("variance_after_bagging")
def bagging_without_one_minus_rho(g, r):
    return r(g["correlation"] * g["variance"]) + r(g["variance"] / g["trees"])


@slip("variance_after_bagging")
def bagging_with_rho_and_its_complement_swapped(g, r):
    return bagging_by_two_terms({**g, "correlation": 1 - g["correlation"]}, r)


@slip("variance_after_bagging")
def bagging_with_the_variance_squared(g, r):
    return bagging_by_two_terms({**g, "variance": g["variance"] ** 2}, r)


@slip("variance_after_bagging")
def bagging_with_second_term_missing_the_variance(g, r):
    return r(g["correlation"] * g["variance"]) + r((1 - g["correlation"]) / g["trees"])
