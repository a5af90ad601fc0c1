"""Asking about a text's sentences in a few parallel calls, and once more about those whose answers code refused."""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from factaudit.entail import Answer, Reader, Reading
from factaudit.llm import LanguageModel, in_parallel
from factaudit.llm_verifier.proof import Mismatch, Proof
from factaudit.llm_verifier.reply import Answers, Said, Unproven
from factaudit.llm_verifier.showing import as_written, control_sentence, show_sentences, show_sources
from factaudit.report import Claim, Page
from factaudit.text.prose import Prose

STEP = "judge.reread"
"""Users' settings name it so."""
SENTENCES_A_CALL = 22
MOST_SOURCE_CHARACTERS = 60_000
_ROOM_A_SENTENCE = 1_200  # characters, with the passages that bear on it
_INSTRUCTIONS = 3_500  # characters
_PASSING = ("supported", "misleading", "no_claim")
_CREDULOUS = (
    "The language model passed a sentence that was made up to test it, so its answers were not used. "
    "The local result stands."
)


@dataclass
class Outcome:
    """By claim id. A claim with no answer is left to the local models."""

    answers: dict[str, Answer] = field(default_factory=dict)
    mismatches: dict[str, Reading] = field(default_factory=dict)
    """What code proved against a claim that the model insists is supported."""


@dataclass(frozen=True)
class ModelVerifier:
    llm: LanguageModel
    reader: Reader
    prose: Prose

    def read(self, claims: Sequence[Claim], pages_for: Callable[[Claim], Sequence[Page]]) -> Outcome:
        room, outcome = self.llm.room(STEP, self.prose.text[:2000]) - _INSTRUCTIONS, Outcome()
        calls = math.ceil(len(claims) / max(1, min(SENTENCES_A_CALL, room // _ROOM_A_SENTENCE)))
        groups = [claims[len(claims) * n // calls : len(claims) * (n + 1) // calls] for n in range(calls)]
        for part in in_parallel(lambda group: self._read_group(group, pages_for, room), groups):
            outcome.answers |= part.answers
            outcome.mismatches |= part.mismatches
        return outcome

    def _read_group(self, group: Sequence[Claim], pages_for: Callable[[Claim], Sequence[Page]], room: int) -> Outcome:
        own = [pages_for(claim) for claim in group]
        pages, outcome = list(dict.fromkeys(page for found in own for page in found)), Outcome()
        if not pages:
            return outcome
        room = min(MOST_SOURCE_CHARACTERS, room - sum(len(claim.text) + 200 for claim in group) - 1000)
        sources = show_sources(pages, room, lambda: list(map(self.reader.passages_for, group, own)))
        texts, claims = self._numbered(group, sources, pages)
        faults: dict[str, Unproven] = {}
        for _ in range(2):
            said = self._ask(texts, claims, sources, faults)
            if any(one.verdict in _PASSING for one in said if one.id in texts.keys() - claims.keys()):
                self.llm.run.warn(_CREDULOUS)
                return Outcome()
            if not said:
                break
            refused = self._prove(said, {id: claims[id] for id in texts if id in claims}, pages, outcome)
            if not (faults := refused):
                break
            texts = {id: text for id, text in texts.items() if id in faults or id not in claims}
        outcome.mismatches = {claims[id].id: one.reading for id, one in faults.items() if isinstance(one, Mismatch)}
        if faults:
            self.llm.run.warn(
                "Code could not confirm every answer of the language model. There, the local result stands."
            )
        return outcome

    def _numbered(
        self, group: Sequence[Claim], sources: str, pages: Sequence[Page]
    ) -> tuple[dict[str, str], dict[str, Claim]]:
        """The sentences by id, with the control at one end. It depends on the text alone, so prompts can be cached."""
        seed = zlib.crc32(group[0].text.encode(errors="replace"))
        control = control_sentence(sources, pages, self.prose.language, seed)
        rows: list[tuple[str, Claim | None]] = [(as_written(claim, self.prose), claim) for claim in group]
        rows += [(control, None)] if control else []
        numbered = {str(number): row for number, row in enumerate(rows, 1)}
        return {id: text for id, (text, _) in numbered.items()}, {id: one for id, (_, one) in numbered.items() if one}

    def _ask(
        self, texts: Mapping[str, str], claims: Mapping[str, Claim], sources: str, faults: Mapping[str, Unproven]
    ) -> list[Said]:
        fields = {"sources": sources, "sentences": show_sentences(texts, claims, self.prose)}
        if faults:
            first, named = self.llm.prompt("sentences", **fields), {id: str(one) for id, one in faults.items()}
            reply = self.llm.try_ask(STEP, "sentences_again", Answers, task=first, faults=named)
        else:
            reply = self.llm.try_ask(STEP, "sentences", Answers, **fields)  # type: ignore[arg-type]
        return reply.answers if reply else []

    def _prove(
        self, said: Sequence[Said], claims: Mapping[str, Claim], pages: Sequence[Page], outcome: Outcome
    ) -> dict[str, Unproven]:
        """Put the answers that hold into `outcome`, and return what is wrong with the others."""
        counts, by_id, faults = Counter(one.id for one in said), {one.id: one for one in said}, {}
        model = self.llm.run.versions.models[f"llm.{STEP}"]
        for id, claim in claims.items():
            try:
                if counts[id] != 1:
                    raise Unproven(f"it needs one answer, and got {counts[id]}")
                outcome.answers[claim.id] = Proof(by_id[id], claim, pages, self.reader, self.prose).answer(model)
            except Unproven as fault:
                faults[id] = fault
        return faults
