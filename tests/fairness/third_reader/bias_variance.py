"""Calculator routes and slips for the bias and variance sheet, model-written from the prompts alone."""

from tests.fairness.registry import route, slip


def mean(values):
    return sum(values) / len(values)


def squares_about(centre, values, r):
    return [r((value - centre) ** 2) for value in values]


def variance(values, r):
    return mean(squares_about(r(mean(values)), values, r))


def sample_variance(values, r):
    return sum(squares_about(r(mean(values)), values, r)) / (len(values) - 1)


def squared_bias(fits, truth, r):
    return (r(mean(fits)) - truth) ** 2


def three_terms(g, spread, noise, r):
    bias_squared = squared_bias(g["fits"], g["truth"], r)
    return {"bias_squared": bias_squared, "variance": spread, "error": r(bias_squared) + r(spread) + noise}


@route("terms_at_a_point")
def error_as_sum_of_own_entries(g, r):
    return three_terms(g, variance(g["fits"], r), g["sigma"] ** 2, r)


@slip("terms_at_a_point")
def point_variance_over_one_less(g, r):
    return three_terms(g, sample_variance(g["fits"], r), g["sigma"] ** 2, r)


@slip("terms_at_a_point")
def noise_left_out_of_the_error(g, r):
    return three_terms(g, variance(g["fits"], r), 0, r)


@slip("terms_at_a_point")
def noise_added_unsquared(g, r):
    return three_terms(g, variance(g["fits"], r), g["sigma"], r)


def points(g):
    """Give each test point's fits, with its true value."""
    return list(zip(zip(*g["fits"], strict=True), g["truth"], strict=True))


@route("terms_over_points")
def point_by_point(g, r):
    return {
        "bias_squared": mean([r(squared_bias(fits, truth, r)) for fits, truth in points(g)]),
        "variance": mean([r(variance(fits, r)) for fits, _ in points(g)]),
    }


@slip("terms_over_points")
def each_variance_over_one_less(g, r):
    return {**point_by_point(g, r), "variance": mean([r(sample_variance(fits, r)) for fits, _ in points(g)])}


@slip("terms_over_points")
def biases_averaged_before_squaring(g, r):
    mean_bias = r(mean([r(mean(fits)) - truth for fits, truth in points(g)]))
    return {**point_by_point(g, r), "bias_squared": mean_bias**2}


@slip("terms_over_points")
def spread_about_the_truth(g, r):
    spreads = [r(mean(squares_about(truth, fits, r))) for fits, truth in points(g)]
    return {**point_by_point(g, r), "variance": mean(spreads)}


@route("noise_apart_from_bias")
def mean_reading_as_the_truth(g, r):
    return {"bias_squared": (g["mean_fit"] - r(mean(g["readings"]))) ** 2, "noise": variance(g["readings"], r)}


@slip("noise_apart_from_bias")
def bias_against_each_reading(g, r):
    return {**mean_reading_as_the_truth(g, r), "bias_squared": mean(squares_about(g["mean_fit"], g["readings"], r))}


@slip("noise_apart_from_bias")
def noise_over_one_less(g, r):
    return {**mean_reading_as_the_truth(g, r), "noise": sample_variance(g["readings"], r)}


@slip("noise_apart_from_bias")
def noise_about_the_mean_fit(g, r):
    return {**mean_reading_as_the_truth(g, r), "noise": mean(squares_about(g["mean_fit"], g["readings"], r))}


def two_variances(g, noise, parameters):
    return {"polynomial": noise * parameters / g["n"], "neighbours": noise / g["k"]}


@route("variance_by_formula")
def both_formulas_in_one_go(g, r):
    return two_variances(g, g["sigma"] ** 2, g["degree"] + 1)


@slip("variance_by_formula")
def degree_as_the_parameter_count(g, r):
    return two_variances(g, g["sigma"] ** 2, g["degree"])


@slip("variance_by_formula")
def sigma_left_unsquared(g, r):
    return two_variances(g, g["sigma"], g["degree"] + 1)


def vote_table(g, r):
    """Give each case's bias, variance, net variance and error rate, as columns of a written table."""
    table = {"bias": [], "variance": [], "net_variance": [], "error": []}
    for votes, truth in zip(g["votes"], g["truth"], strict=True):
        fits = sum(votes)
        biased = votes[truth] < max(votes)
        spread = r((fits - max(votes)) / fits)
        table["bias"].append(int(biased))
        table["variance"].append(spread)
        table["net_variance"].append(-r(votes[truth] / fits) if biased else spread)
        table["error"].append(r((fits - votes[truth]) / fits))
    return table


def error_from_terms(table, net_variances, r):
    bias, net_variance = mean(table["bias"]), mean(net_variances)
    return {"bias": bias, "net_variance": net_variance, "error": r(bias) + r(net_variance)}


@route("votes_of_two_classes")
def means_of_the_columns(g, r):
    table = vote_table(g, r)
    return {term: mean(table[term]) for term in ("bias", "net_variance", "error")}


@route("votes_of_two_classes")
def error_as_bias_plus_net_variance(g, r):
    table = vote_table(g, r)
    return error_from_terms(table, table["net_variance"], r)


@slip("votes_of_two_classes")
def variance_always_added(g, r):
    table = vote_table(g, r)
    return error_from_terms(table, table["variance"], r)


@slip("votes_of_two_classes")
def variance_of_biased_cases_dropped(g, r):
    table = vote_table(g, r)
    return error_from_terms(table, [max(0, net) for net in table["net_variance"]], r)


@slip("votes_of_two_classes")
def error_of_the_majority_vote(g, r):
    answer = means_of_the_columns(g, r)
    return {**answer, "error": answer["bias"]}


@route("votes_of_three_classes")
def weight_times_variance(g, r):
    table = vote_table(g, r)
    net_variances = []
    for votes, truth, biased, spread in zip(g["votes"], g["truth"], table["bias"], table["variance"], strict=True):
        weight = -r(votes[truth] / (sum(votes) - max(votes))) if biased and spread else 1
        net_variances.append(r(weight * spread))
    return error_from_terms(table, net_variances, r)


@route("votes_of_three_classes")
def net_variance_as_error_minus_bias(g, r):
    table = vote_table(g, r)
    bias, error = mean(table["bias"]), mean(table["error"])
    return {"bias": bias, "net_variance": r(error) - r(bias), "error": error}


@slip("votes_of_three_classes")
def two_class_weight_for_three_classes(g, r):
    table = vote_table(g, r)
    signed = [-spread if biased else spread for biased, spread in zip(table["bias"], table["variance"], strict=True)]
    return error_from_terms(table, signed, r)


@slip("votes_of_three_classes")
def variance_left_unweighted(g, r):
    return variance_always_added(g, r)


@slip("votes_of_three_classes")
def weight_as_a_share_of_all_fits(g, r):
    table = vote_table(g, r)
    net_variances = []
    for votes, truth, biased, spread in zip(g["votes"], g["truth"], table["bias"], table["variance"], strict=True):
        weight = -r(votes[truth] / sum(votes)) if biased else 1
        net_variances.append(r(weight * spread))
    return error_from_terms(table, net_variances, r)


@route("variance_after_bagging")
def two_terms_written_down(g, r):
    return r(g["correlation"] * g["variance"]) + r((1 - g["correlation"]) * g["variance"] / g["trees"])


@route("variance_after_bagging")
def fraction_written_down_first(g, r):
    fraction = r((1 - g["correlation"]) / g["trees"])
    return r(g["correlation"] * g["variance"]) + r(fraction * g["variance"])


@slip("variance_after_bagging")
def trees_taken_as_independent(g, r):
    return g["variance"] / g["trees"]


@slip("variance_after_bagging")
def correlated_part_only(g, r):
    return g["correlation"] * g["variance"]


@slip("variance_after_bagging")
def second_term_without_its_weight(g, r):
    return r(g["correlation"] * g["variance"]) + r(g["variance"] / g["trees"])
