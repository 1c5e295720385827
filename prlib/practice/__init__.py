"""Exercise sheets that check themselves, and say which mistake a wrong answer made.

A student needs only `Sheet`. The other names are what a question's file is written with.
"""

from prlib.practice.arithmetic import exp, log, maximum, mean, minimum, sqrt
from prlib.practice.coding import Case, Code, Fault, same
from prlib.practice.declaration import Mistake
from prlib.practice.draws import Draws
from prlib.practice.feedback import Feedback
from prlib.practice.fields import Between, Count, Positive, PositiveCount, Probability, require
from prlib.practice.matching import Matching
from prlib.practice.numeric import Number, Table
from prlib.practice.question import Question
from prlib.practice.sheet import Sheet
from prlib.practice.splits import read_splits, spied_pipeline
from prlib.practice.steps import Steps
from prlib.practice.verbal import Choice, Written
from prlib.practice.wording import digits, listed, paragraphs, percent, quoted, table, vector

__all__ = [
    "Between",
    "Case",
    "Choice",
    "Code",
    "Count",
    "Draws",
    "Fault",
    "Feedback",
    "Matching",
    "Mistake",
    "Number",
    "Positive",
    "PositiveCount",
    "Probability",
    "Question",
    "Sheet",
    "Steps",
    "Table",
    "Written",
    "digits",
    "exp",
    "listed",
    "log",
    "maximum",
    "mean",
    "minimum",
    "paragraphs",
    "percent",
    "quoted",
    "read_splits",
    "require",
    "same",
    "spied_pipeline",
    "sqrt",
    "table",
    "vector",
]
