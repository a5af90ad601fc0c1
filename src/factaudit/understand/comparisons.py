"""Claims that need evidence on two things: comparisons, and one statement made of two places."""

import re
from dataclasses import dataclass

from factaudit.report import Claim
from factaudit.text.lexicon import CAPITALISED, table


@dataclass(frozen=True)
class Comparison:
    """`greater` is said to have more of `quality` than `lesser`."""

    greater: str
    lesser: str
    quality: str
    """Words that a source would put beside the figure, such as "long length"."""


def find_comparison(text: str, language: str) -> Comparison | None:
    rules = table(language, "comparisons")
    for form in rules.get("forms", ()):
        if (found := re.fullmatch(form, text.rstrip(".。"), re.IGNORECASE)) is None:
            continue
        for direction, sides in (("more", ("one", "other")), ("less", ("other", "one"))):
            if (quality := rules[direction].get(found["degree"].lower())) is not None:
                counted = found.groupdict().get("what") or ""
                return Comparison(found[sides[0]], found[sides[1]], f"{quality} {counted}".strip())
    return None


def distribute(claim: Claim, language: str) -> list[Claim]:
    """ "It is legal in both A and B" as a claim about A and a claim about B. Any other claim stays one."""
    rules = table(language, "comparisons")
    names = "|".join([*(re.escape(entity.text) for entity in claim.entities), CAPITALISED])
    found = re.search(rules["pair"].replace("<name>", f"(?:{names})"), claim.text) if rules else None
    if found is None or re.search(rules["together"], claim.text, re.IGNORECASE):
        return [claim]
    texts = [
        claim.text[: found.start("pair")] + found[side] + claim.text[found.end("pair") :] for side in ("one", "other")
    ]
    return [
        claim.model_copy(
            update={"text": text, "entities": [name for name in claim.entities if name.text in text]}, deep=True
        )
        for text in texts
    ]
