"""The registry of finding kinds. The settings, the schema, the manual's table and SARIF's rules all come from it."""

from typing import TYPE_CHECKING, Literal, NamedTuple

Severity = Literal["error", "warning", "note"]


class Kind(NamedTuple):
    severity: Severity
    """Unless the user's `[severity]` says otherwise."""
    help: str


KINDS = {
    "contradiction": Kind("error", "Two sentences of the text cannot both be true."),
    "arithmetic": Kind("error", "The text's own figures do not add up."),
    "timeline": Kind("error", "A date is impossible, out of order, or not the source's."),
    "misquote": Kind("error", "The source has other words, or gives them to somebody else."),
    "localization": Kind("error", "A Chinese draft leaves a name in English, or renders it wrongly."),
    "dead_link": Kind("error", "The linked page is gone."),
    "placeholder_link": Kind("error", "A link leads nowhere, or to a made-up address."),
    "bad_citation": Kind("error", "A cited work does not exist, was retracted, or is wrongly cited."),
    "citation_mismatch": Kind("error", "The cited page does not say it."),
    "unlisted_link": Kind("error", "The linked page is not among the supplied evidence."),
    "implausible": Kind("warning", "A figure is beyond what is possible."),
    "fallacy": Kind("warning", "The conclusion does not follow."),
    "vague_source": Kind("warning", "A statement is credited to nobody in particular."),
    "missing_attribution": Kind("warning", "A statement that needs a source names none."),
    "cherry_picking": Kind("warning", "Evidence that points the other way is left out."),
    "causal_overreach": Kind("warning", "The text asserts a cause where its source found a correlation."),
    "outdated": Kind("warning", "A newer source says otherwise."),
    "headline_mismatch": Kind("warning", "The article does not support its headline."),
    "circular_reporting": Kind("warning", "Copies of one report pass as corroboration."),
    "unsourced_extraordinary": Kind("warning", "An extraordinary claim has no primary or independent source."),
    "omission": Kind("warning", "The text leaves out what independent sources agree on."),
    "secondary_source": Kind("warning", "A claim rests on a report of its source, and not on the source."),
    "copied_text": Kind("warning", "A long passage is a source's, word for word and without quotation marks."),
    "injected_instructions": Kind("warning", "The text or a source has words addressed to an AI."),
    "unconfirmed_link": Kind("warning", "The linked site turned the checker away, or did not answer."),
    "weasel_word": Kind("note", "A phrase suggests more than it says."),
    "loaded_language": Kind("note", "A word is chosen to sway the reader."),
}

CLAIM_KINDS = {
    "false_claim": Kind("error", "A quoted source contradicts the claim."),
    "inaccurate_claim": Kind("error", "A figure, date, name or wording differs from a quoted source."),
    "disputed_claim": Kind("error", "Independent sources disagree about the claim."),
    "unverifiable_claim": Kind("error", "The evidence was read, and does not settle the claim."),
    "not_checked_claim": Kind("warning", "A service failed, a budget ran out, or there was nowhere to look."),
}
"""The claims that need action, for formats that list them beside the findings."""

if TYPE_CHECKING:
    FindingKind = str
    PolicyKey = str
else:
    FindingKind = Literal[tuple(KINDS)]
    PolicyKey = Literal[(*KINDS, "unverifiable_claim", "disputed_claim")]
