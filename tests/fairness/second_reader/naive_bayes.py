"""Calculator routes and slips for the Naive Bayes sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip

MAIL_CLASSES = ("spam", "ham")


def share_of_first(scores, r):
    written = [r(score) for score in scores]
    return written[0] / r(sum(written))


def from_odds(odds, r):
    return r(odds) / (1 + r(odds))


def prior_of(sizes, name):
    return sizes[name] / sum(sizes.values())


def exact(number):
    """Stands in for `r` where a student keeps a fraction."""
    return number


@route("one_word_posterior")
def bayes_rule(g, r):
    return share_of_first([g["prior"] * g["in_spam"], (1 - g["prior"]) * g["in_ham"]], r)


@route("one_word_posterior")
def prior_odds_times_ratio(g, r):
    return from_odds(r(g["prior"] / (1 - g["prior"])) * r(g["in_spam"] / g["in_ham"]), r)


@slip("one_word_posterior")
def joint_chance_left_undivided(g, r):
    return g["prior"] * g["in_spam"]


@slip("one_word_posterior")
def one_word_without_priors(g, r):
    return g["in_spam"] / (g["in_spam"] + g["in_ham"])


@slip("one_word_posterior")
def ham_not_weighted_by_its_prior(g, r):
    return share_of_first([g["prior"] * g["in_spam"], g["in_ham"]], r)


@slip("one_word_posterior")
def evidence_as_sum_of_likelihoods(g, r):
    return r(g["prior"] * g["in_spam"]) / (g["in_spam"] + g["in_ham"])


@slip("one_word_posterior")
def likelihood_given_for_posterior(g, r):
    return g["in_spam"]


def weather_likelihood(g, name, r):
    return math.prod(r(count / g["days"][name]) for count in g[name])


def tennis_scores(g, r):
    return [r(prior_of(g["days"], name)) * weather_likelihood(g, name, r) for name in ("yes", "no")]


@route("tennis_posterior")
def tennis_in_fractions(g, r):
    return share_of_first(tennis_scores(g, exact), r)


@route("tennis_posterior")
def tennis_in_decimals(g, r):
    return share_of_first(tennis_scores(g, r), r)


@slip("tennis_posterior")
def tennis_score_not_normalised(g, r):
    return tennis_scores(g, r)[0]


@slip("tennis_posterior")
def tennis_without_priors(g, r):
    return share_of_first([weather_likelihood(g, name, r) for name in ("yes", "no")], r)


@slip("tennis_posterior")
def weather_counts_over_all_days(g, r):
    days = sum(g["days"].values())
    scores = [r(prior_of(g["days"], name)) * math.prod(r(count / days) for count in g[name]) for name in ("yes", "no")]
    return share_of_first(scores, r)


@slip("tennis_posterior")
def evidence_as_product_of_marginals(g, r):
    days = sum(g["days"].values())
    evidence = math.prod(r((yes + no) / days) for yes, no in zip(g["yes"], g["no"], strict=True))
    return r(tennis_scores(g, r)[0]) / r(evidence)


@slip("tennis_posterior")
def odds_of_yes_given_for_probability(g, r):
    yes, no = tennis_scores(g, r)
    return r(yes) / r(no)


def outlooks(g, added_above, added_below):
    days = sum(g["counts"]) + added_below
    names = ("sunny", "overcast", "rain")
    return {name: (count + added_above) / days for name, count in zip(names, g["counts"], strict=True)}


@route("smoothed_outlook")
def alpha_for_each_value(g, r):
    return outlooks(g, g["alpha"], 3 * g["alpha"])


@slip("smoothed_outlook")
def alpha_added_once_below(g, r):
    return outlooks(g, g["alpha"], g["alpha"])


@slip("smoothed_outlook")
def alpha_for_each_class(g, r):
    return outlooks(g, g["alpha"], 2 * g["alpha"])


@slip("smoothed_outlook")
def nothing_added_below(g, r):
    return outlooks(g, g["alpha"], 0)


@slip("smoothed_outlook")
def only_the_zero_smoothed(g, r):
    return outlooks(g, 0, 0) | {"overcast": alpha_for_each_value(g, r)["overcast"]}


def multinomial_likelihood(counts, bottom, query, r):
    return math.prod(r((count + 1) / bottom) ** times for count, times in zip(counts, query, strict=True))


def multinomial_scores(g, r, query=None, added_below=4):
    scores = []
    for name in MAIL_CLASSES:
        likelihood = multinomial_likelihood(g[name], sum(g[name]) + added_below, query or g["query"], r)
        scores.append(r(prior_of(g["mails"], name)) * likelihood)
    return scores


@route("multinomial_by_hand")
def multinomial_in_fractions(g, r):
    return share_of_first(multinomial_scores(g, exact), r)


@route("multinomial_by_hand")
def multinomial_in_decimals(g, r):
    return share_of_first(multinomial_scores(g, r), r)


@route("multinomial_by_hand")
def multinomial_in_logs(g, r):
    log_scores = []
    for name in MAIL_CLASSES:
        log_score = r(math.log(prior_of(g["mails"], name)))
        for count, times in zip(g[name], g["query"], strict=True):
            log_score += times * r(math.log((count + 1) / (sum(g[name]) + 4)))
        log_scores.append(r(log_score))
    return 1 / (1 + r(math.exp(log_scores[1] - log_scores[0])))


@slip("multinomial_by_hand")
def repeated_word_counted_once(g, r):
    return share_of_first(multinomial_scores(g, r, query=[min(times, 1) for times in g["query"]]), r)


@slip("multinomial_by_hand")
def multinomial_without_priors(g, r):
    likelihoods = [multinomial_likelihood(g[name], sum(g[name]) + 4, g["query"], r) for name in MAIL_CLASSES]
    return share_of_first(likelihoods, r)


@slip("multinomial_by_hand")
def multinomial_score_not_normalised(g, r):
    return multinomial_scores(g, r)[0]


@slip("multinomial_by_hand")
def one_added_below_for_the_vocabulary(g, r):
    return share_of_first(multinomial_scores(g, r, added_below=1), r)


@slip("multinomial_by_hand")
def word_counts_over_mails(g, r):
    scores = []
    for name in MAIL_CLASSES:
        likelihood = multinomial_likelihood(g[name], g["mails"][name] + 4, g["query"], r)
        scores.append(r(prior_of(g["mails"], name)) * likelihood)
    return share_of_first(scores, r)


def bernoulli_likelihood(g, name, r, added_below=2, with_absent=True):
    likelihood = 1
    for count, present in zip(g[name], g["query"], strict=True):
        theta = r((count + 1) / (g["mails"][name] + added_below))
        if present:
            likelihood *= theta
        elif with_absent:
            likelihood *= 1 - theta
    return likelihood


def bernoulli_scores(g, r, **options):
    return [r(prior_of(g["mails"], name)) * bernoulli_likelihood(g, name, r, **options) for name in MAIL_CLASSES]


@route("bernoulli_by_hand")
def bernoulli_in_fractions(g, r):
    return share_of_first(bernoulli_scores(g, exact), r)


@route("bernoulli_by_hand")
def bernoulli_in_decimals(g, r):
    return share_of_first(bernoulli_scores(g, r), r)


@slip("bernoulli_by_hand")
def absent_words_ignored(g, r):
    return share_of_first(bernoulli_scores(g, r, with_absent=False), r)


@slip("bernoulli_by_hand")
def vocabulary_added_below(g, r):
    return share_of_first(bernoulli_scores(g, r, added_below=4), r)


@slip("bernoulli_by_hand")
def repeated_word_counted_twice(g, r):
    scores = []
    for name, score in zip(MAIL_CLASSES, bernoulli_scores(g, r), strict=True):
        scores.append(score * r((g[name][0] + 1) / (g["mails"][name] + 2)))
    return share_of_first(scores, r)


@slip("bernoulli_by_hand")
def bernoulli_without_priors(g, r):
    return share_of_first([bernoulli_likelihood(g, name, r) for name in MAIL_CLASSES], r)


@slip("bernoulli_by_hand")
def bernoulli_score_not_normalised(g, r):
    return bernoulli_scores(g, r)[0]


def gaps_to_largest(g):
    return [score - max(g["log_scores"]) for score in g["log_scores"]]


@route("posterior_from_logs")
def largest_subtracted(g, r):
    return share_of_first([math.exp(gap) for gap in gaps_to_largest(g)], r)


@route("posterior_from_logs")
def first_subtracted(g, r):
    return 1 / sum(r(math.exp(score - g["log_scores"][0])) for score in g["log_scores"])


@route("posterior_from_logs")
def log_sum_exp(g, r):
    gaps = gaps_to_largest(g)
    return math.exp(gaps[0] - r(math.log(sum(r(math.exp(gap)) for gap in gaps))))


@slip("posterior_from_logs")
def logs_normalised_directly(g, r):
    return g["log_scores"][0] / sum(g["log_scores"])


@slip("posterior_from_logs")
def shifted_score_not_normalised(g, r):
    return math.exp(gaps_to_largest(g)[0])


@slip("posterior_from_logs")
def gaps_with_wrong_sign(g, r):
    return share_of_first([math.exp(-gap) for gap in gaps_to_largest(g)], r)


@slip("posterior_from_logs")
def third_class_left_out(g, r):
    return share_of_first([math.exp(gap) for gap in gaps_to_largest(g)[:2]], r)


@slip("posterior_from_logs")
def logs_taken_as_base_ten(g, r):
    return share_of_first([10**gap for gap in gaps_to_largest(g)], r)


def species(g):
    """Each species' prior, the new bill's squared distance from its mean, and its variance."""
    rows = zip(g["birds"], g["means"], g["variances"], strict=True)
    return [(birds / sum(g["birds"]), (g["x"] - mean) ** 2, variance) for birds, mean, variance in rows]


def bell(squared_gap, variance, r):
    return r(math.exp(-r(squared_gap / (2 * variance))))


def density(squared_gap, variance, r):
    return r(bell(squared_gap, variance, r) / r(math.sqrt(2 * math.pi * variance)))


@route("gaussian_by_hand")
def densities_step_by_step(g, r):
    return share_of_first([r(prior) * density(gap, variance, r) for prior, gap, variance in species(g)], r)


@route("gaussian_by_hand")
def each_density_in_one_go(g, r):
    return share_of_first([r(prior) * r(density(gap, variance, exact)) for prior, gap, variance in species(g)], r)


@route("gaussian_by_hand")
def gaussian_in_logs(g, r):
    first, second = (
        r(r(math.log(prior)) - r(math.log(2 * math.pi * variance) / 2) - r(gap / (2 * variance)))
        for prior, gap, variance in species(g)
    )
    return 1 / (1 + r(math.exp(second - first)))


@slip("gaussian_by_hand")
def gaussian_without_priors(g, r):
    return share_of_first([density(gap, variance, r) for _, gap, variance in species(g)], r)


@slip("gaussian_by_hand")
def variance_taken_for_standard_deviation(g, r):
    return share_of_first([r(prior) * density(gap, variance**2, r) for prior, gap, variance in species(g)], r)


@slip("gaussian_by_hand")
def height_of_the_bell_dropped(g, r):
    return share_of_first([r(prior) * bell(gap, variance, r) for prior, gap, variance in species(g)], r)


@slip("gaussian_by_hand")
def exponent_without_its_half(g, r):
    return share_of_first([r(prior) * density(2 * gap, variance, r) for prior, gap, variance in species(g)], r)


@slip("gaussian_by_hand")
def gaussian_score_not_normalised(g, r):
    prior, gap, variance = species(g)[0]
    return r(prior) * density(gap, variance, r)


@route("merged_shards")
def counts_added_then_smoothed(g, r):
    return (sum(g["free"]) + 1) / (sum(g["words"]) + g["vocabulary"])


@slip("merged_shards")
def each_shard_smoothed_before_adding(g, r):
    return (sum(g["free"]) + 2) / (sum(g["words"]) + 2 * g["vocabulary"])


@slip("merged_shards")
def shard_probabilities_averaged(g, r):
    return sum(r((free + 1) / (words + g["vocabulary"])) for free, words in zip(g["free"], g["words"], strict=True)) / 2


@slip("merged_shards")
def merged_without_smoothing(g, r):
    return sum(g["free"]) / sum(g["words"])


@slip("merged_shards")
def merged_with_one_added_below(g, r):
    return (sum(g["free"]) + 1) / (sum(g["words"]) + 1)


@slip("merged_shards")
def vocabularies_added_too(g, r):
    return (sum(g["free"]) + 1) / (sum(g["words"]) + 2 * g["vocabulary"])


@route("subtracted_counts")
def own_counts_taken_off(g, r):
    return {
        "prior": (g["spam"] - 1) / (g["mails"] - 1),
        "theta": (g["free"] - g["own_free"] + 1) / (g["words"] - g["own_words"] + g["vocabulary"]),
    }


@slip("subtracted_counts")
def mail_still_in_the_total(g, r):
    return own_counts_taken_off(g, r) | {"prior": (g["spam"] - 1) / g["mails"]}


@slip("subtracted_counts")
def subtracted_without_smoothing(g, r):
    return own_counts_taken_off(g, r) | {"theta": (g["free"] - g["own_free"]) / (g["words"] - g["own_words"])}


@slip("subtracted_counts")
def words_still_in_the_total(g, r):
    return own_counts_taken_off(g, r) | {"theta": (g["free"] - g["own_free"] + 1) / (g["words"] + g["vocabulary"])}


@slip("subtracted_counts")
def only_free_taken_off_the_total(g, r):
    words = g["words"] - g["own_free"]
    return own_counts_taken_off(g, r) | {"theta": (g["free"] - g["own_free"] + 1) / (words + g["vocabulary"])}


@slip("subtracted_counts")
def prior_smoothed_too(g, r):
    return own_counts_taken_off(g, r) | {"prior": g["spam"] / (g["mails"] + 1)}


@route("copied_feature")
def odds_times_power_of_ratio(g, r):
    return from_odds(r(g["ratio"] ** g["copies"]) / g["healthy"], r)


@route("copied_feature")
def priors_as_probabilities(g, r):
    ill = r(1 / (g["healthy"] + 1))
    return share_of_first([ill * r(g["ratio"] ** g["copies"]), 1 - ill], r)


@route("copied_feature")
def power_against_healthy_count(g, r):
    power = r(g["ratio"] ** g["copies"])
    return power / (power + g["healthy"])


@slip("copied_feature")
def symptom_counted_once(g, r):
    return from_odds(g["ratio"] / g["healthy"], r)


@slip("copied_feature")
def ratio_multiplied_by_copies(g, r):
    return from_odds(g["ratio"] * g["copies"] / g["healthy"], r)


@slip("copied_feature")
def prior_odds_read_as_probability(g, r):
    ill = r(1 / g["healthy"])
    return share_of_first([ill * r(g["ratio"] ** g["copies"]), 1 - ill], r)


@slip("copied_feature")
def posterior_odds_not_converted(g, r):
    return r(g["ratio"] ** g["copies"]) / g["healthy"]


@slip("copied_feature")
def copies_without_priors(g, r):
    return from_odds(g["ratio"] ** g["copies"], r)
