"""A bare answer, such as "Yes.", a name or a figure, as the statement that it makes together with its question."""

import re

from factaudit.models import Models
from factaudit.report import Claim, overlaps
from factaudit.text.lexicon import table
from factaudit.text.words import terms
from factaudit.understand.checkable import asserts_nothing
from factaudit.understand.claims import assign_ids
from factaudit.understand.parse import ParsedSentence, ParsedText
from factaudit.understand.questions import as_statement, is_open_question
from factaudit.understand.statements import claims_of

_LONGEST_BARE = 12  # tokens


def with_question(claims: list[Claim], parsed: ParsedText, models: Models) -> list[Claim]:
    """`claims`, with those of the text's opening words read as the answer to the document's question."""
    prose = parsed.prose
    if not prose.document.question or not parsed.sentences or not table(prose.language, "answers"):
        return claims
    question, first = _asking_sentence(prose.document.question), parsed.sentences[0]
    if is_open_question(question, prose.language):
        stated = [
            claim
            for sentence in _bare_openings(parsed)
            for claim in claims_of(_filled_in(question, sentence, models), sentence.span, prose, models)
        ]
    elif reply := re.match(table(prose.language, "answers")["reply"], first.doc.text, re.IGNORECASE):
        statement = as_statement(question, prose.language, models)
        rest = first.doc.text[reply.end() :]
        says_more = bool(terms(rest, prose.language))  # unlike "Yes, it did."
        place = (first.span[0], first.span[0] + len(reply["word"])) if says_more else first.span
        stated = claims_of(
            _denied(statement, prose.language, models) if reply["no"] else statement, place, prose, models
        )
        if _explains(rest, statement, prose.language):
            return claims
    else:
        return claims
    # An answer asserts, however it is worded.
    stated = [claim.model_copy(update={"verdict": "not_checked", "reason": ""}) for claim in stated]
    claims = [*stated, *(claim for claim in claims if not any(_repeats(claim, one) for one in stated))]
    assign_ids(claims)
    return claims


def is_a_plain_no(claim: Claim, language: str) -> bool:
    """It is judged by the evidence for what it denies."""
    return bool(table(language, "answers")) and claim.text.startswith(table(language, "answers")["denial"])


def _asking_sentence(question: str) -> str:
    """A user's message may lead up to its question."""
    asking = re.findall(r"(?:[^.!?。！？\n]|\.(?! [A-Z]))+[?？]", question)
    return " ".join((asking[-1] if asking else question).split())


def _bare_openings(parsed: ParsedText) -> list[ParsedSentence]:
    """The first sentence if it has no verb of its own, and so each item where the whole answer is a list."""
    is_a_list = all(sentence.block.kind == "item" for sentence in parsed.sentences)
    return [
        sentence
        for sentence in (parsed.sentences if is_a_list else parsed.sentences[:1])
        if len(sentence.doc) <= _LONGEST_BARE
        and not sentence.doc.text.endswith((":", "：", "!", "！"))
        and not (
            len(sentence.doc) > 2
            and any(token.pos_ in ("VERB", "AUX") and token.dep_ == "ROOT" for token in sentence.doc)
        )
        and not asserts_nothing(sentence.doc.text, sentence)
    ]


def _filled_in(question: str, answer: ParsedSentence, models: Models) -> str:
    """The first form of question that matches says where the answer goes."""
    language, rules = answer.language, table(answer.language, "answers")
    asked, given = question.rstrip("?？ "), answer.doc.text.rstrip(".。 ")
    if answer.doc[0].pos_ in ("ADP", "DET", "ADV", "SCONJ", "NUM") and language != "zh":
        given = given[0].lower() + given[1:]
    for expression, form in rules["forms"]:
        if found := re.fullmatch(expression, asked, re.IGNORECASE):
            # A word of the question is left out where the answer has it: "How many rooms ...?" "40 rooms."
            parts = {name: part or "" for name, part in found.groupdict().items()}
            parts["verb"] = parts.get("verb") or "is"
            unit, link = (
                parts.get("unit", ""),
                parts.get("link") or rules.get("links", {}).get(parts.get("asks", "").lower(), ""),
            )
            parts["unit"] = "" if unit.lower() in given.lower() or not given[-1].isdigit() else unit
            parts["link"] = "" if answer.doc[0].pos_ in ("ADP", "SCONJ") else link.lower()
            filled = " ".join(form.format_map(parts | {"answer": given}).split())
            return as_statement(filled, language, models) if filled.endswith("?") else filled[0].upper() + filled[1:]
    return f"{asked}: {given}."


def _denied(statement: str, language: str, models: Models) -> str:
    opening = models.parse(statement, language)[0]
    keeps_its_capital = language != "en" or opening.pos_ == "PROPN" or opening.text == "I" or opening.ent_type_
    denial: str = table(language, "answers")["denial"]
    return denial + (statement if keeps_its_capital else statement[0].lower() + statement[1:])


def _explains(rest: str, statement: str, language: str) -> bool:
    """What follows the "Yes," goes over the question again, so it is the claim."""
    asked = set(terms(statement, language))
    return len(asked.intersection(terms(rest, language))) >= 0.7 * len(asked)


def _repeats(claim: Claim, stated: Claim) -> bool:
    """It is no more than the words that were read with the question."""
    if not claim.span or not stated.span or not overlaps(claim.span, stated.span):
        return False
    return claim.span[1] - stated.span[1] <= 2
