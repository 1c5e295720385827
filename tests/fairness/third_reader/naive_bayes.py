"""Calculator routes and slips for the Naive Bayes sheet, model-written from the prompts alone."""

import math

from tests.fairness.registry import route, slip

MAIL_CLASSES = ("spam", "ham")
OUTLOOKS = ("sunny", "overcast", "rain")


def unwritten(number):
    """Stand in for `r` where a fraction is typed as it is."""
    return number


def share_of_first(scores, r):
    written = [r(score) for score in scores]
    return written[0] / sum(written)


def prior(sizes, label):
    return sizes[label] / sum(sizes.values())


@route("one_word_posterior")
def two_joint_shares(g, r):
    return share_of_first([g["prior"] * g["in_spam"], (1 - g["prior"]) * g["in_ham"]], r)


@slip("one_word_posterior")
def word_prior_ignored(g, r):
    return g["in_spam"] / (g["in_spam"] + g["in_ham"])


@slip("one_word_posterior")
def joint_share_left_undivided(g, r):
    return g["prior"] * g["in_spam"]


@slip("one_word_posterior")
def ham_rate_left_unweighted(g, r):
    return share_of_first([g["prior"] * g["in_spam"], g["in_ham"]], r)


def weather_likelihood(g, label, r):
    return math.prod(r(count / g["days"][label]) for count in g[label])


def tennis_scores(g, r):
    return [r(prior(g["days"], label)) * weather_likelihood(g, label, r) for label in ("yes", "no")]


@route("tennis_posterior")
def weather_as_fractions(g, r):
    return share_of_first(tennis_scores(g, unwritten), r)


@route("tennis_posterior")
def weather_as_decimals(g, r):
    return share_of_first(tennis_scores(g, r), r)


@slip("tennis_posterior")
def tennis_score_not_normalised(g, r):
    return tennis_scores(g, r)[0]


@slip("tennis_posterior")
def tennis_prior_ignored(g, r):
    return share_of_first([weather_likelihood(g, label, unwritten) for label in ("yes", "no")], r)


@slip("tennis_posterior")
def evidence_as_product_of_marginals(g, r):
    days = sum(g["days"].values())
    evidence = math.prod((yes + no) / days for yes, no in zip(g["yes"], g["no"], strict=True))
    return r(tennis_scores(g, unwritten)[0]) / r(evidence)


def outlook_likelihoods(g, added_days):
    days = sum(g["counts"]) + added_days
    return {outlook: (count + g["alpha"]) / days for outlook, count in zip(OUTLOOKS, g["counts"], strict=True)}


@route("smoothed_outlook")
def alpha_for_each_value(g, r):
    return outlook_likelihoods(g, len(OUTLOOKS) * g["alpha"])


@slip("smoothed_outlook")
def alpha_once_in_the_denominator(g, r):
    return outlook_likelihoods(g, g["alpha"])


@slip("smoothed_outlook")
def alpha_for_each_class(g, r):
    return outlook_likelihoods(g, 2 * g["alpha"])


@slip("smoothed_outlook")
def denominator_left_unsmoothed(g, r):
    return outlook_likelihoods(g, 0)


def multinomial_likelihood(g, label, r):
    words = sum(g[label]) + len(g[label])
    return math.prod(r((count + 1) / words) ** times for count, times in zip(g[label], g["query"], strict=True))


def multinomial_scores(g, r):
    return [r(prior(g["mails"], label)) * multinomial_likelihood(g, label, r) for label in MAIL_CLASSES]


@route("multinomial_by_hand")
def word_shares_as_fractions(g, r):
    return share_of_first(multinomial_scores(g, unwritten), r)


@route("multinomial_by_hand")
def word_shares_as_decimals(g, r):
    return share_of_first(multinomial_scores(g, r), r)


@slip("multinomial_by_hand")
def repeated_word_counted_once(g, r):
    return word_shares_as_fractions({**g, "query": [min(times, 1) for times in g["query"]]}, r)


@slip("multinomial_by_hand")
def mail_prior_ignored(g, r):
    return share_of_first([multinomial_likelihood(g, label, unwritten) for label in MAIL_CLASSES], r)


@slip("multinomial_by_hand")
def vocabulary_left_out_of_denominators(g, r):
    scores = []
    for label in MAIL_CLASSES:
        score = prior(g["mails"], label)
        for count, times in zip(g[label], g["query"], strict=True):
            score *= ((count + 1) / sum(g[label])) ** times
        scores.append(score)
    return share_of_first(scores, r)


def bernoulli_scores(g, r, added_mails=2, absent_words_count=True):
    scores = []
    for label in MAIL_CLASSES:
        score = r(prior(g["mails"], label))
        for count, present in zip(g[label], g["query"], strict=True):
            theta = r((count + 1) / (g["mails"][label] + added_mails))
            if present:
                score *= theta
            elif absent_words_count:
                score *= 1 - theta
        scores.append(score)
    return scores


@route("bernoulli_by_hand")
def presence_as_fractions(g, r):
    return share_of_first(bernoulli_scores(g, unwritten), r)


@route("bernoulli_by_hand")
def presence_as_decimals(g, r):
    return share_of_first(bernoulli_scores(g, r), r)


@slip("bernoulli_by_hand")
def absent_words_ignored(g, r):
    return share_of_first(bernoulli_scores(g, unwritten, absent_words_count=False), r)


@slip("bernoulli_by_hand")
def smoothed_by_the_vocabulary_size(g, r):
    return share_of_first(bernoulli_scores(g, unwritten, added_mails=len(g["query"])), r)


@slip("bernoulli_by_hand")
def free_counted_twice(g, r):
    scores = []
    for label, score in zip(MAIL_CLASSES, bernoulli_scores(g, unwritten), strict=True):
        scores.append(score * (g[label][0] + 1) / (g["mails"][label] + 2))
    return share_of_first(scores, r)


def shifted_logs(g):
    return [score - max(g["log_scores"]) for score in g["log_scores"]]


@route("posterior_from_logs")
def subtract_the_largest(g, r):
    return share_of_first([math.exp(gap) for gap in shifted_logs(g)], r)


@slip("posterior_from_logs")
def logs_normalised_directly(g, r):
    return g["log_scores"][0] / sum(g["log_scores"])


@slip("posterior_from_logs")
def exponential_not_normalised(g, r):
    return math.exp(shifted_logs(g)[0])


@slip("posterior_from_logs")
def minus_signs_dropped(g, r):
    return share_of_first([math.exp(-gap) for gap in shifted_logs(g)], r)


def bell_parts(g, r):
    """Give each species' exponential, and the root that it is divided by."""
    parts = []
    for mean, variance in zip(g["means"], g["variances"], strict=True):
        exponent = r((g["x"] - mean) ** 2 / (2 * variance))
        parts.append((r(math.exp(-exponent)), r(math.sqrt(2 * math.pi * variance))))
    return parts


def posterior_of_species_a(g, densities, r):
    scores = [r(birds / sum(g["birds"])) * r(density) for birds, density in zip(g["birds"], densities, strict=True)]
    return share_of_first(scores, r)


@route("gaussian_by_hand")
def densities_step_by_step(g, r):
    return posterior_of_species_a(g, [bell / root for bell, root in bell_parts(g, r)], r)


@route("gaussian_by_hand")
def each_density_in_one_go(g, r):
    return posterior_of_species_a(g, [bell / root for bell, root in bell_parts(g, unwritten)], r)


@slip("gaussian_by_hand")
def species_prior_ignored(g, r):
    return share_of_first([bell / root for bell, root in bell_parts(g, r)], r)


@slip("gaussian_by_hand")
def variance_taken_as_standard_deviation(g, r):
    return each_density_in_one_go({**g, "variances": [variance**2 for variance in g["variances"]]}, r)


@slip("gaussian_by_hand")
def factor_before_the_bell_dropped(g, r):
    return posterior_of_species_a(g, [bell for bell, _ in bell_parts(g, r)], r)


@route("merged_shards")
def add_counts_then_smooth(g, r):
    return (sum(g["free"]) + 1) / (sum(g["words"]) + g["vocabulary"])


@slip("merged_shards")
def mean_of_the_shards_probabilities(g, r):
    thetas = [r((free + 1) / (words + g["vocabulary"])) for free, words in zip(g["free"], g["words"], strict=True)]
    return sum(thetas) / len(thetas)


@slip("merged_shards")
def smoothed_once_for_each_shard(g, r):
    shards = len(g["words"])
    return (sum(g["free"]) + shards) / (sum(g["words"]) + shards * g["vocabulary"])


@slip("merged_shards")
def merged_without_smoothing(g, r):
    return sum(g["free"]) / sum(g["words"])


@route("subtracted_counts")
def subtract_then_smooth(g, r):
    return {
        "prior": (g["spam"] - 1) / (g["mails"] - 1),
        "theta": (g["free"] - g["own_free"] + 1) / (g["words"] - g["own_words"] + g["vocabulary"]),
    }


@slip("subtracted_counts")
def total_of_mails_not_reduced(g, r):
    return {**subtract_then_smooth(g, r), "prior": (g["spam"] - 1) / g["mails"]}


@slip("subtracted_counts")
def only_free_taken_from_the_word_total(g, r):
    return subtract_then_smooth({**g, "own_words": g["own_free"]}, r)


@slip("subtracted_counts")
def subtracted_without_smoothing(g, r):
    return {**subtract_then_smooth(g, r), "theta": (g["free"] - g["own_free"]) / (g["words"] - g["own_words"])}


@route("copied_feature")
def by_posterior_odds(g, r):
    odds = r(r(g["ratio"] ** g["copies"]) / g["healthy"])
    return odds / (1 + odds)


@route("copied_feature")
def by_priors_and_scores(g, r):
    ill = r(1 / (1 + g["healthy"]))
    return share_of_first([ill * r(g["ratio"] ** g["copies"]), 1 - ill], r)


@slip("copied_feature")
def symptom_counted_once(g, r):
    return by_posterior_odds({**g, "copies": 1}, r)


@slip("copied_feature")
def ratio_multiplied_by_the_copies(g, r):
    return by_posterior_odds({**g, "ratio": g["ratio"] * g["copies"], "copies": 1}, r)


@slip("copied_feature")
def prior_odds_taken_as_a_probability(g, r):
    return by_priors_and_scores({**g, "healthy": g["healthy"] - 1}, r)
