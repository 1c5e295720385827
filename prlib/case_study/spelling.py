"""When two texts that differ only in letter case or spacing are one category."""

import re
import unicodedata
from collections import Counter, defaultdict

import pandas as pd

from prlib.case_study.wording import listed

_STRAY_SHARE = 0.1
_SHORT_WORDS = {"no", "ja", "ok", "on", "up"}
_INITIALS = [set("yn"), set("jn"), set("tf"), set("mfdx"), set("mwd")]  # of yes and no, true and false, and the sexes
_GENOTYPE = re.compile(r"(?:([a-z])/?\1 ?)+", re.IGNORECASE)


def one_spelling(texts: pd.Series) -> tuple[pd.Series, str]:
    """Give each category its commonest spelling, and a gap "". Also return a doubt, if letter case may matter.

    >>> one_spelling(pd.Series(["Red  fox", "red fox", "red fox", None]))[0].tolist()
    ['red fox', 'red fox', 'red fox', '']
    >>> one_spelling(pd.Series(["AA", "Aa", "aa", "Aa"]))[0].tolist()
    ['AA', 'Aa', 'aa', 'Aa']
    """
    texts = texts.where(texts.notna(), "")
    spaced = {text: " ".join(text.split()) for text in texts.unique()}
    families: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, count in Counter(texts.tolist()).items():
        families[_key(spaced[text])][spaced[text]] += count
    initials = any(set(families) - {""} <= letters for letters in _INITIALS)

    usual, doubt = {}, ""
    for family in families.values():
        if len(family) == 1 or _are_genotypes(family):
            continue
        (commonest, _), *others = family.most_common()
        for text, count in others:
            if initials or _is_word(text) or count <= max(1, _STRAY_SHARE * family.total()):
                usual[text] = commonest
            else:
                doubt = (
                    f"{texts.name!r} has {listed([commonest, text])}, which differ only in letter case. If they mean "
                    "different things, list the column in CATEGORIES. If not, spell them alike in the file."
                )
    return texts.map({text: usual.get(tidy, tidy) for text, tidy in spaced.items()}).astype(object), doubt


def _key(text: str) -> str:
    """A text without its letter case, the width of its letters, or a full stop after it."""
    return unicodedata.normalize("NFKC", text).casefold().removesuffix(".") or text


def _are_genotypes(family: Counter[str]) -> bool:
    """Pairs of letters, with a pair such as Aa among them."""
    pairs = [pair for text in family for pair in re.findall(r"([a-z])/?(\1)", text, re.IGNORECASE)]
    return all(map(_GENOTYPE.fullmatch, family)) and any(one != other for one, other in pairs)


def _is_word(text: str) -> bool:
    """Letter case carries no meaning in a word. In a symbol it may, as in mW and MW."""
    return bool(re.search(r"[^\W\d_]{3}", text)) or text.casefold() in _SHORT_WORDS
