"""Naive Bayes: four likelihoods on one idea, that fitting is adding up sufficient statistics.

Start with `core`, which has the four models in their plain form. The estimators are in `categorical`, `words` and
`gaussian`, on top of `base`. Their short cuts are in `subtraction`, `tallies` and `moments`, and their checks in
`inputs` and `categories`.
"""

from prlib.naive_bayes.categorical import CategoricalNaiveBayes
from prlib.naive_bayes.gaussian import GaussianNaiveBayes
from prlib.naive_bayes.words import BernoulliNaiveBayes, MultinomialNaiveBayes

__all__ = ["BernoulliNaiveBayes", "CategoricalNaiveBayes", "GaussianNaiveBayes", "MultinomialNaiveBayes"]
