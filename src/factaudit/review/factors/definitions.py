"""What each of the six factors measures, and what its local model reads."""

from dataclasses import dataclass

from factaudit.report import FactorName


@dataclass(frozen=True)
class Definition:
    measures: str
    needs_title: bool = False
    cues: tuple[str, ...] = ()
    """The kinds of cue that speak for it, and that an explanation names."""
    context: tuple[str, ...] = ()
    """Further kinds of cue that its model counts."""
    advisers: tuple[str, ...] = ()
    """Networks fitted on public data for a neighbouring task."""
    probes: tuple[str, ...] = ()
    """Statements about a sentence that the stance model is asked to confirm."""
    share: float = 0.25
    """The part of a text's sentences, strongest first, that its score stands for."""


_OPINION = "The writer is expressing a biased opinion."

DEFINITIONS: dict[FactorName, Definition] = {
    "political_affiliation": Definition(
        "partisan wording and one-sided treatment",
        cues=("partisan", "blame", "insult", "hype"),
        context=("opinion", "alarm", "attribution"),
        advisers=("taking_sides",),
        probes=(_OPINION,),
    ),
    "clickbait": Definition(
        "a headline that baits or withholds",
        needs_title=True,
        cues=("teaser", "reader", "hype", "praise"),
        context=("question", "attribution"),
        advisers=("viral_headline",),
    ),
    "sensationalism": Definition(
        "exaggeration and alarm",
        cues=("alarm", "hype", "capitals", "blame"),
        context=("exclamation", "partisan", "opinion", "attribution"),
        probes=(_OPINION,),
    ),
    "title_body_alignment": Definition("a headline at odds with the body", needs_title=True),
    "sentiment": Definition(
        "emotional slant",
        cues=("blame", "praise", "insult", "hype", "alarm"),
        context=("reproach", "partisan", "opinion", "attribution"),
        advisers=("taking_sides",),
        probes=("Someone is portrayed negatively.", "Someone is portrayed positively."),
    ),
    "toxicity": Definition(
        "insults and hostility",
        cues=("insult", "hostility", "profanity"),
        context=("blame", "praise", "attribution"),
        probes=("This comment is insulting.", "The writer is being rude and hateful towards someone."),
        share=0.1,
    ),
}
