"""Calculator routes and slips for the Naive Bayes sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip

OUTLOOKS = ("sunny", "overcast", "rain")
MAIL_CLASSES = ("spam", "ham")


def first_share(scores):
    return scores[0] / sum(scores)


def from_odds(odds):
    return odds / (1 + odds)


def by_decimals(factor_lists, r):
    """Writes each factor as a decimal, then each class's score, and normalises."""
    return first_share([r(math.prod(r(factor) for factor in factors)) for factors in factor_lists])


def by_fractions(factor_lists, r):
    """Types each class's fractions in one go, and writes down only its score."""
    return first_share([r(math.prod(factors)) for factors in factor_lists])


def by_odds(factor_lists, r):
    return from_odds(r(math.prod(r(a / b) for a, b in zip(*factor_lists, strict=True))))


def by_logs(factor_lists, r):
    first, second = (sum(r(math.log(factor)) for factor in factors) for factors in factor_lists)
    return 1 / (1 + r(math.exp(second - first)))


def without_priors(factor_lists):
    return [factors[1:] for factors in factor_lists]


def word_factors(g):
    return [[g["prior"], g["in_spam"]], [1 - g["prior"], g["in_ham"]]]


@route("one_word_posterior")
def word_by_shares(g, r):
    return by_fractions(word_factors(g), r)


@route("one_word_posterior")
def word_by_odds(g, r):
    return by_odds(word_factors(g), r)


@route("one_word_posterior")
def word_by_ten_thousand_mails(g, r):
    spam = round(10_000 * g["prior"])
    return first_share([r(spam * g["in_spam"]), r((10_000 - spam) * g["in_ham"])])


@slip("one_word_posterior")
def word_not_normalised(g, r):
    return g["prior"] * g["in_spam"]


@slip("one_word_posterior")
def word_without_priors(g, r):
    return first_share([g["in_spam"], g["in_ham"]])


@slip("one_word_posterior")
def word_likelihood_for_posterior(g, r):
    return g["in_spam"]


@slip("one_word_posterior")
def word_with_ham_not_weighted(g, r):
    return first_share([r(g["prior"] * g["in_spam"]), g["in_ham"]])


@slip("one_word_posterior")
def word_with_evidence_as_sum_of_likelihoods(g, r):
    return r(g["prior"] * g["in_spam"]) / (g["in_spam"] + g["in_ham"])


@slip("one_word_posterior")
def word_given_as_odds(g, r):
    return r(g["prior"] * g["in_spam"]) / r((1 - g["prior"]) * g["in_ham"])


def tennis_factors(g):
    total = sum(g["days"].values())
    return [[g["days"][k] / total, *(count / g["days"][k] for count in g[k])] for k in ("yes", "no")]


@route("tennis_posterior")
def tennis_by_fractions(g, r):
    return by_fractions(tennis_factors(g), r)


@route("tennis_posterior")
def tennis_by_decimals(g, r):
    return by_decimals(tennis_factors(g), r)


@route("tennis_posterior")
def tennis_by_odds(g, r):
    return by_odds(tennis_factors(g), r)


@slip("tennis_posterior")
def tennis_not_normalised(g, r):
    return math.prod(tennis_factors(g)[0])


@slip("tennis_posterior")
def tennis_without_priors(g, r):
    return by_fractions(without_priors(tennis_factors(g)), r)


@slip("tennis_posterior")
def tennis_with_counts_over_all_days(g, r):
    total = sum(g["days"].values())
    return by_fractions([[count / total for count in (g["days"][k], *g[k])] for k in ("yes", "no")], r)


@slip("tennis_posterior")
def tennis_with_evidence_as_product_of_marginals(g, r):
    total = sum(g["days"].values())
    evidence = r(math.prod((yes + no) / total for yes, no in zip(g["yes"], g["no"], strict=True)))
    return r(math.prod(tennis_factors(g)[0])) / evidence


@slip("tennis_posterior")
def tennis_given_as_odds(g, r):
    yes, no = tennis_factors(g)
    return r(math.prod(yes)) / r(math.prod(no))


@slip("tennis_posterior")
def tennis_posterior_of_no(g, r):
    return by_fractions(tennis_factors(g)[::-1], r)


@slip("tennis_posterior")
def tennis_with_likelihoods_added(g, r):
    return first_share([r(prior * sum(likelihoods)) for prior, *likelihoods in tennis_factors(g)])


def outlooks(g, added_above, added_below):
    days = sum(g["counts"]) + added_below
    return {name: (count + added_above) / days for name, count in zip(OUTLOOKS, g["counts"], strict=True)}


@route("smoothed_outlook")
def outlook_by_formula(g, r):
    return outlooks(g, g["alpha"], 3 * g["alpha"])


@route("smoothed_outlook")
def outlook_with_rain_as_the_rest(g, r):
    table = outlook_by_formula(g, r)
    return table | {"rain": 1 - r(table["sunny"]) - r(table["overcast"])}


@slip("smoothed_outlook")
def outlook_with_alpha_added_once_below(g, r):
    return outlooks(g, g["alpha"], g["alpha"])


@slip("smoothed_outlook")
def outlook_with_alpha_for_each_class(g, r):
    return outlooks(g, g["alpha"], 2 * g["alpha"])


@slip("smoothed_outlook")
def outlook_with_nothing_added_below(g, r):
    return outlooks(g, g["alpha"], 0)


@slip("smoothed_outlook")
def outlook_with_only_the_zero_smoothed(g, r):
    return outlooks(g, 0, 0) | {"overcast": outlook_by_formula(g, r)["overcast"]}


@slip("smoothed_outlook")
def outlook_not_smoothed(g, r):
    return outlooks(g, 0, 0)


@slip("smoothed_outlook")
def outlook_with_values_not_multiplied_by_alpha(g, r):
    return outlooks(g, g["alpha"], 3)


def mail_priors(g):
    return [g["mails"][k] / sum(g["mails"].values()) for k in MAIL_CLASSES]


def word_totals(g):
    return [sum(g[k]) for k in MAIL_CLASSES]


def multinomial_factors(g, totals=None, added_below=4):
    factor_lists = []
    for k, prior, total in zip(MAIL_CLASSES, mail_priors(g), totals or word_totals(g), strict=True):
        factors = [prior]
        for count, times in zip(g[k], g["query"], strict=True):
            factors += [(count + 1) / (total + added_below)] * times
        factor_lists.append(factors)
    return factor_lists


@route("multinomial_by_hand")
def multinomial_by_fractions(g, r):
    return by_fractions(multinomial_factors(g), r)


@route("multinomial_by_hand")
def multinomial_by_decimals(g, r):
    return by_decimals(multinomial_factors(g), r)


@route("multinomial_by_hand")
def multinomial_by_odds(g, r):
    return by_odds(multinomial_factors(g), r)


@route("multinomial_by_hand")
def multinomial_by_logs(g, r):
    return by_logs(multinomial_factors(g), r)


@slip("multinomial_by_hand")
def multinomial_with_repeated_word_counted_once(g, r):
    return multinomial_by_fractions({**g, "query": [min(times, 1) for times in g["query"]]}, r)


@slip("multinomial_by_hand")
def multinomial_without_priors(g, r):
    return by_fractions(without_priors(multinomial_factors(g)), r)


@slip("multinomial_by_hand")
def multinomial_not_normalised(g, r):
    return math.prod(multinomial_factors(g)[0])


@slip("multinomial_by_hand")
def multinomial_with_alpha_added_once_below(g, r):
    return by_fractions(multinomial_factors(g, added_below=1), r)


@slip("multinomial_by_hand")
def multinomial_with_mails_below(g, r):
    return by_fractions(multinomial_factors(g, totals=[g["mails"][k] for k in MAIL_CLASSES]), r)


@slip("multinomial_by_hand")
def multinomial_with_priors_from_words(g, r):
    return multinomial_by_fractions({**g, "mails": {k: sum(g[k]) for k in MAIL_CLASSES}}, r)


@slip("multinomial_by_hand")
def multinomial_with_nothing_added_below(g, r):
    return by_fractions(multinomial_factors(g, added_below=0), r)


def bernoulli_factors(g, added_below=2, free_power=1, absent_power=1):
    """For each class: its prior, and a factor for each word, of which the first is "free"."""
    factor_lists = []
    for k, prior in zip(MAIL_CLASSES, mail_priors(g), strict=True):
        factors = [prior]
        for count, present in zip(g[k], g["query"], strict=True):
            theta = (count + 1) / (g["mails"][k] + added_below)
            factors.append(theta if present else (1 - theta) ** absent_power)
        factors[1] **= free_power
        factor_lists.append(factors)
    return factor_lists


@route("bernoulli_by_hand")
def bernoulli_by_fractions(g, r):
    return by_fractions(bernoulli_factors(g), r)


@route("bernoulli_by_hand")
def bernoulli_by_decimals(g, r):
    return by_decimals(bernoulli_factors(g), r)


@route("bernoulli_by_hand")
def bernoulli_by_odds(g, r):
    return by_odds(bernoulli_factors(g), r)


@route("bernoulli_by_hand")
def bernoulli_by_logs(g, r):
    return by_logs(bernoulli_factors(g), r)


@slip("bernoulli_by_hand")
def bernoulli_without_absent_words(g, r):
    return by_fractions(bernoulli_factors(g, absent_power=0), r)


@slip("bernoulli_by_hand")
def bernoulli_with_free_counted_twice(g, r):
    return by_fractions(bernoulli_factors(g, free_power=2), r)


@slip("bernoulli_by_hand")
def bernoulli_with_vocabulary_added_below(g, r):
    return by_fractions(bernoulli_factors(g, added_below=4), r)


@slip("bernoulli_by_hand")
def bernoulli_without_priors(g, r):
    return by_fractions(without_priors(bernoulli_factors(g)), r)


@slip("bernoulli_by_hand")
def bernoulli_not_normalised(g, r):
    return math.prod(bernoulli_factors(g)[0])


@slip("bernoulli_by_hand")
def bernoulli_with_alpha_added_once_below(g, r):
    return by_fractions(bernoulli_factors(g, added_below=1), r)


@slip("bernoulli_by_hand")
def multinomial_for_bernoulli(g, r):
    return multinomial_by_fractions({**g, "query": [2, 0, 1, 0]}, r)


def shifted(g):
    return [score - max(g["log_scores"]) for score in g["log_scores"]]


@route("posterior_from_logs")
def logs_shifted_by_the_largest(g, r):
    return first_share([r(math.exp(gap)) for gap in shifted(g)])


@route("posterior_from_logs")
def logs_shifted_by_the_first(g, r):
    return 1 / sum(r(math.exp(score - g["log_scores"][0])) for score in g["log_scores"])


@route("posterior_from_logs")
def logs_by_log_sum_exp(g, r):
    log_total = r(math.log(sum(r(math.exp(gap)) for gap in shifted(g))))
    return math.exp(shifted(g)[0] - log_total)


@slip("posterior_from_logs")
def logs_normalised_as_they_are(g, r):
    return first_share(g["log_scores"])


@slip("posterior_from_logs")
def logs_not_normalised(g, r):
    return math.exp(shifted(g)[0])


@slip("posterior_from_logs")
def logs_with_the_sign_reversed(g, r):
    return first_share([r(math.exp(-gap)) for gap in shifted(g)])


@slip("posterior_from_logs")
def logs_posterior_of_the_best_class(g, r):
    return 1 / sum(r(math.exp(gap)) for gap in shifted(g))


@slip("posterior_from_logs")
def logs_read_as_base_ten(g, r):
    return first_share([r(10**gap) for gap in shifted(g)])


@slip("posterior_from_logs")
def logs_with_exp_of_zero_as_zero(g, r):
    return first_share([r(math.exp(gap)) if gap else 0 for gap in shifted(g)])


def species(g):
    """For each species: its prior, the new bill's squared distance from its mean, and its variance."""
    rows = zip(g["birds"], g["means"], g["variances"], strict=True)
    return [(birds / sum(g["birds"]), (g["x"] - mean) ** 2, variance) for birds, mean, variance in rows]


def bell(squared, variance):
    return math.exp(-squared / (2 * variance))


def gaussian_factors(g):
    return [[prior, bell(squared, v) / math.sqrt(2 * math.pi * v)] for prior, squared, v in species(g)]


@route("gaussian_by_hand")
def gaussian_by_densities(g, r):
    return by_decimals(gaussian_factors(g), r)


@route("gaussian_by_hand")
def gaussian_step_by_step(g, r):
    scores = []
    for prior, squared, variance in species(g):
        height = r(1 / math.sqrt(2 * math.pi * variance))
        density = r(height * r(math.exp(-r(squared / (2 * variance)))))
        scores.append(r(r(prior) * density))
    return first_share(scores)


@route("gaussian_by_hand")
def gaussian_by_log_scores(g, r):
    first, second = (r(math.log(prior)) - r(math.log(v) / 2) - r(squared / (2 * v)) for prior, squared, v in species(g))
    return 1 / (1 + r(math.exp(second - first)))


@route("gaussian_by_hand")
def gaussian_by_odds_with_two_pi_cancelled(g, r):
    return by_odds([[prior, 1 / math.sqrt(v), bell(squared, v)] for prior, squared, v in species(g)], r)


@slip("gaussian_by_hand")
def gaussian_without_priors(g, r):
    return by_decimals(without_priors(gaussian_factors(g)), r)


@slip("gaussian_by_hand")
def gaussian_with_variance_read_as_deviation(g, r):
    return gaussian_by_densities({**g, "variances": [variance**2 for variance in g["variances"]]}, r)


@slip("gaussian_by_hand")
def gaussian_without_the_front_factor(g, r):
    return by_decimals([[prior, bell(squared, v)] for prior, squared, v in species(g)], r)


@slip("gaussian_by_hand")
def gaussian_not_normalised(g, r):
    prior, density = gaussian_factors(g)[0]
    return r(prior) * r(density)


@slip("gaussian_by_hand")
def gaussian_without_the_two_in_the_exponent(g, r):
    factors = [[prior, math.exp(-squared / v) / math.sqrt(2 * math.pi * v)] for prior, squared, v in species(g)]
    return by_decimals(factors, r)


@slip("gaussian_by_hand")
def gaussian_with_variance_outside_the_root(g, r):
    factors = [[prior, bell(squared, v) / (v * math.sqrt(2 * math.pi))] for prior, squared, v in species(g)]
    return by_decimals(factors, r)


@route("merged_shards")
def shards_added_and_smoothed_once(g, r):
    return (sum(g["free"]) + 1) / (sum(g["words"]) + g["vocabulary"])


@slip("merged_shards")
def shard_probabilities_averaged(g, r):
    return sum(r((free + 1) / (words + g["vocabulary"])) for free, words in zip(g["free"], g["words"], strict=True)) / 2


@slip("merged_shards")
def shards_each_smoothed_before_adding(g, r):
    return (sum(g["free"]) + 2) / (sum(g["words"]) + 2 * g["vocabulary"])


@slip("merged_shards")
def shards_not_smoothed(g, r):
    return sum(g["free"]) / sum(g["words"])


@slip("merged_shards")
def shards_with_alpha_added_once_below(g, r):
    return (sum(g["free"]) + 1) / (sum(g["words"]) + 1)


@slip("merged_shards")
def shards_with_vocabulary_counted_twice(g, r):
    return (sum(g["free"]) + 1) / (sum(g["words"]) + 2 * g["vocabulary"])


@slip("merged_shards")
def shards_smoothed_as_bernoulli(g, r):
    return (sum(g["free"]) + 1) / (sum(g["words"]) + 2)


def theta_after(g, free_removed, words_removed):
    return (g["free"] - free_removed + 1) / (g["words"] - words_removed + g["vocabulary"])


@route("subtracted_counts")
def mail_subtracted_from_all_counts(g, r):
    return {"prior": (g["spam"] - 1) / (g["mails"] - 1), "theta": theta_after(g, g["own_free"], g["own_words"])}


@slip("subtracted_counts")
def mail_left_in_the_number_of_mails(g, r):
    return mail_subtracted_from_all_counts(g, r) | {"prior": (g["spam"] - 1) / g["mails"]}


@slip("subtracted_counts")
def mail_left_in_the_word_total(g, r):
    return mail_subtracted_from_all_counts(g, r) | {"theta": theta_after(g, g["own_free"], 0)}


@slip("subtracted_counts")
def mail_subtracted_without_smoothing(g, r):
    theta = (g["free"] - g["own_free"]) / (g["words"] - g["own_words"])
    return mail_subtracted_from_all_counts(g, r) | {"theta": theta}


@slip("subtracted_counts")
def mail_left_in_the_prior(g, r):
    return mail_subtracted_from_all_counts(g, r) | {"prior": g["spam"] / g["mails"]}


@slip("subtracted_counts")
def only_free_taken_from_the_word_total(g, r):
    return mail_subtracted_from_all_counts(g, r) | {"theta": theta_after(g, g["own_free"], g["own_free"])}


@slip("subtracted_counts")
def prior_smoothed_too(g, r):
    return mail_subtracted_from_all_counts(g, r) | {"prior": g["spam"] / (g["mails"] + 1)}


@slip("subtracted_counts")
def free_subtracted_only_once(g, r):
    return mail_subtracted_from_all_counts(g, r) | {"theta": theta_after(g, 1, g["own_words"])}


def copied_ratio(g, r):
    return r(g["ratio"] ** g["copies"])


@route("copied_feature")
def copies_by_weights(g, r):
    return first_share([copied_ratio(g, r), g["healthy"]])


@route("copied_feature")
def copies_by_odds(g, r):
    return from_odds(r(copied_ratio(g, r) / g["healthy"]))


@route("copied_feature")
def copies_by_priors(g, r):
    prior = r(1 / (1 + g["healthy"]))
    return first_share([r(prior * copied_ratio(g, r)), 1 - prior])


@slip("copied_feature")
def copies_counted_once(g, r):
    return first_share([g["ratio"], g["healthy"]])


@slip("copied_feature")
def ratio_multiplied_by_the_copies(g, r):
    return first_share([g["ratio"] * g["copies"], g["healthy"]])


@slip("copied_feature")
def copies_with_prior_odds_read_as_probability(g, r):
    prior = r(1 / g["healthy"])
    return first_share([r(prior * copied_ratio(g, r)), 1 - prior])


@slip("copied_feature")
def copies_given_as_odds(g, r):
    return copied_ratio(g, r) / g["healthy"]


@slip("copied_feature")
def copies_without_priors(g, r):
    return from_odds(copied_ratio(g, r))


@slip("copied_feature")
def copies_with_prior_probability_read_as_odds(g, r):
    return from_odds(r(copied_ratio(g, r) / (1 + g["healthy"])))


@slip("copied_feature")
def prior_copied_too(g, r):
    return from_odds(r((g["ratio"] / g["healthy"]) ** g["copies"]))
