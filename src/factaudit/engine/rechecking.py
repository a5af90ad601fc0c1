"""The request for checking a stored run's text again: edited, or with more evidence."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from factaudit.intake import read_text
from factaudit.intake.metadata import describe, with_headline
from factaudit.report import Anchor, Document, Page
from factaudit.settings import Settings
from factaudit.store import Request, Store

_CONTEXT = 60  # characters on either side, by which a link's words are told from the same words elsewhere
_MOST_CANDIDATES = 200


def request_again(store: Store, run_id: str, text: str | None, more: Sequence[Page], settings: Settings) -> Request:
    """`text` takes the place of the run's own. `more` comes last, since a marker such as [2] counts the evidence."""
    first, document = store.runs.request(run_id), store.runs.finished_report(run_id).document
    evidence = first.case.evidence
    options = {name: value for name, value in first.options.items() if name in Settings.model_fields}
    options.pop("allow_private", None)  # it was given for the old text's links, and whoever edits it may add others
    if options.get("evidence"):
        # The command line named files. They may be gone by now, and the draft's old version may be among them.
        evidence = [*evidence, *(page for page in store.runs.pages(run_id, unlisted=True) if page.supplied)]
        options = options | {"evidence": []}
    if text is not None and _lines(text) != _lines(document.text):
        document = _edited(document, text, settings)
    distinct = {page.source_id: page for page in (*evidence, *more)}
    changes = {"id": None, "text": document.text, "file": None, "evidence": list(distinct.values())}
    return Request(case=first.case.model_copy(update=changes), options=options, document=document)


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def _edited(document: Document, text: str, settings: Settings) -> Document:
    """A title or a date is read anew if the text gave it, and stays if the file or the user did."""
    text = ("\r\n" if "\r\n" in document.text else "\n").join(_lines(read_text(text, settings).text))
    bare = {"title": None, "date": None}
    before = with_headline(describe(document.model_copy(update=bare)))
    after = with_headline(describe(document.model_copy(update=bare | {"text": text})))
    stated = {name: getattr(after, name) for name in bare if getattr(document, name) == getattr(before, name)}
    anchors = [moved for anchor in document.anchors if (moved := _moved(anchor, document.text, text))]
    quoted = [document.text[start:end] for start, end in document.set_off]
    lines = re.finditer(r"[^\r\n]+", text) if quoted else ()
    set_off = [line.span() for line in lines if any(fuzz.ratio(line[0], old) >= 70 for old in quoted)]
    return document.model_copy(update={**stated, "text": text, "anchors": anchors, "set_off": set_off})


def _moved(anchor: Anchor, old: str, new: str) -> Anchor | None:
    """Where a link of an HTML, PDF or Word file stands in the edited text. None if its words are gone."""

    def around(text: str, span: tuple[int, int]) -> str:
        return text[max(0, span[0] - _CONTEXT) : span[1] + _CONTEXT]

    spans = [found.span() for found in re.finditer(re.escape(old[slice(*anchor.span)]), new)]
    nearest = sorted(spans, key=lambda span: abs(span[0] - anchor.span[0]))[:_MOST_CANDIDATES]
    likeness = {span: fuzz.ratio(around(old, anchor.span), around(new, span)) for span in nearest}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return Anchor(url=anchor.url, span=best) if best and (likeness[best] >= 60 or len(spans) == 1) else None
