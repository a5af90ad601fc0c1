"""Names in a sentence, by a token classifier with BIO labels."""

import re
from typing import TYPE_CHECKING

from factaudit.models.encoder import MAX_TOKENS, Encoder
from factaudit.report import Span

if TYPE_CHECKING:
    from spacy.tokens import Span as TokenSpan


def tag_entities(encoder: Encoder, text: str) -> list[tuple[Span, str]]:
    """Spans with their labels. Each word takes the label of its first piece."""
    tokenizer = encoder.tokenizer
    first, last = (tokenizer.token_to_id(marker) or 0 for marker in ("[CLS]", "[SEP]"))
    ids, words = [first], []
    for word in re.finditer(r"\w+|[^\w\s]", text):
        pieces = list(tokenizer.encode(word[0], add_special_tokens=False, padding=None).ids)
        if pieces and len(ids) + len(pieces) < MAX_TOKENS:
            words.append((word.span(), len(ids)))
            ids += pieces
    best = encoder.read_tokens([*ids, last], [0] * (len(ids) + 1)).argmax(axis=1)

    entities: list[tuple[Span, str]] = []
    open_label = ""
    for span, position in words:
        place, _, label = encoder.labels[best[position]].partition("-")
        if label and place == "I" and label == open_label:
            entities[-1] = (entities[-1][0][0], span[1]), label
        elif label:
            entities.append((span, label))
        open_label = label
    return entities


def whole_name(entity: "TokenSpan") -> "TokenSpan":
    """spaCy's entity without "the" and "'s", and with a capitalised noun that it left off: "Kelby | Polytechnic"."""
    doc, start, end = entity.doc, entity.start, entity.end
    start += len(entity) > 1 and doc[start].lower_ == "the"
    end -= end - start > 1 and doc[end - 1].tag_ == "POS"
    while end < len(doc) and doc[end - 1].dep_ == "compound" and doc[end].is_title and not doc[end].ent_type_:
        end += 1
    return doc[start:end]
