"""The last stage of every command: which corrections keep their `edits`, and which stay suggestions.

`--fix`, the web app's download, SARIF's fixes and Word's tracked changes all write what this leaves, and nothing else.
"""

from collections import defaultdict
from collections.abc import Sequence

from factaudit.corrections import LeftToAPerson
from factaudit.corrections.agreement import Change, applied, require_agreement, with_dependents, with_noun_of
from factaudit.corrections.protected import Places
from factaudit.corrections.scope import Setting, require_same_scope
from factaudit.entail import Reading, pages_of
from factaudit.errors import BudgetError
from factaudit.judge.docket import Docket, Mend
from factaudit.judge.gate import counts
from factaudit.judge.repairs import edits_for
from factaudit.judge.ruling import decide
from factaudit.pipeline.work import Work
from factaudit.report import Claim, Span, overlaps


def keep_proven_edits(work: Work) -> None:
    report = work.report
    if not any(one.edits for one in report.claims) and not any(one.edits for one in report.findings):
        return
    places = Places(work.prose)
    for finding in report.findings:
        if finding.kind != "dead_link" and any(map(places.why_not, finding.edits)):
            finding.edits = []
    sentences: defaultdict[Span, list[Claim]] = defaultdict(list)
    for claim in report.claims:
        if claim.span:
            sentences[work.prose.sentences[work.prose.sentence_at(claim.span)]].append(claim)
    for sentence, claims in sentences.items():
        _mend_sentence(work, sentence, claims, places)


def _mend_sentence(work: Work, sentence: Span, claims: Sequence[Claim], places: Places) -> None:
    """Keep edits only if the whole sentence then holds, since its other clauses may rest on the changed value."""
    mends = {claim.id: _mend_of(work, claim, sentence, places) for claim in claims if claim.edits}
    holds = all(
        not counts(claim) or claim.verdict == "verified" or (claim.id in mends and mends[claim.id].edits)
        for claim in claims
    )
    for claim in claims:
        if mend := mends.get(claim.id):
            rest = Mend(mend.correction, withheld="the rest of the sentence is not verified")
            work.court.add(claim, mend=mend if holds or mend.withheld else rest)


def _mend_of(work: Work, claim: Claim, sentence: Span, places: Places) -> Mend:
    prose, document, readings = work.prose, work.document, work.court.readings(claim)
    correction = claim.correction
    try:
        if why := next(filter(None, map(places.why_not, claim.edits)), None):
            raise LeftToAPerson(why)
        proof = next((one for one in readings if one.repair and one.repair.applied_to(claim.text) == correction), None)
        if proof is None or proof.repair is None:
            raise LeftToAPerson("no passage gives the new value")
        change, source = Change(claim.text, proof.repair, document.language, document.date), " ".join(proof.quotes)
        if change.new_figure:
            correction = with_noun_of(source, change).applied_to(claim.text)
        if not (change.new_figure or change.new_date or _is_a_name(claim, change)):
            raise LeftToAPerson("it changes the wording, and not a value or a name")
        require_agreement(change, source)
        repairs = with_dependents(change)
        correction = applied(repairs, claim.text)
        if any(reading.stance == "supports" for reading in readings):
            raise LeftToAPerson("another source bears the sentence out as it is")
        require_same_scope(change, _setting(work, claim, sentence, proof), work.models)
        edits = tuple(edit for repair in repairs for edit in edits_for(claim, repair, prose))
        if len(edits) < len(repairs) or any(map(places.why_not, edits)):
            raise LeftToAPerson("there is markup in the words that would have to change")
        if not _is_verified(work, claim, change, correction, readings):
            raise LeftToAPerson("the sources do not bear out the mended sentence either")
    except LeftToAPerson as refusal:
        return Mend(correction, withheld=str(refusal))
    return Mend(correction, edits)


def _setting(work: Work, claim: Claim, sentence: Span, proof: Reading) -> Setting:
    prose = work.prose
    paragraph = prose.blocks[prose.block_at(prose.from_source(claim.edits[0].span)[0])].span
    context = f"{work.document.title or ''}\n{prose.text[slice(*paragraph)]}\n{claim.text}"
    return Setting(prose.text[slice(*sentence)], context, proof.page, proof.quotes)


def _is_a_name(claim: Claim, change: Change) -> bool:
    old, new = change.repair.old, change.repair.new
    if change.repair.span[0] and old[:1].isupper() and new[:1].isupper() and change.language == "en":
        return True
    places = ((claim.text.find(entity.text), len(entity.text)) for entity in claim.entities)
    return any(at >= 0 and overlaps((at, at + size), change.repair.span) for at, size in places)


def _is_verified(work: Work, claim: Claim, change: Change, correction: str, readings: Sequence[Reading]) -> bool:
    """The mended claim is judged as any other would be, by the pages that were read for the wrong one."""
    try:
        work.run.check_time()
    except BudgetError:
        raise LeftToAPerson("no time was left to check the mended sentence") from None
    old, new = change.repair.old, change.repair.new
    names = [entity.model_copy(update={"text": entity.text.replace(old, new)}) for entity in claim.entities]
    mended = claim.model_copy(update={"text": correction, "entities": names})
    docket = work.court.docket(claim)
    again = tuple(work.reader.read(mended, pages_of(readings)))
    ruling = decide(mended, Docket(again, docket.sources, set_aside=docket.set_aside), work.prose)
    return ruling.verdict == "verified"
