import datetime as dt

import pytest

from factaudit import Settings
from factaudit.models import load_models
from factaudit.report import Document
from factaudit.text.prose import prose_of
from factaudit.understand.claims import extract_claims, split_claims
from factaudit.understand.parse import parse
from factaudit.understand.pillars import choose_pillars, rank_claims

pytestmark = pytest.mark.slow


def claims_in(text, *, split=False, **fields):
    models = load_models(Settings())
    parsed = parse(prose_of(Document(text=text, **fields)), models)
    claims = extract_claims(parsed, models)
    parts = split_claims(claims, parsed, models) if split else [[] for _ in claims]
    return [part for claim, own in zip(claims, parts, strict=True) for part in own or [claim]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The dairy opened in 1952 and employs ninety people.",
            ["The dairy opened in 1952.", "The dairy employs ninety people."],
        ),
        (
            "The bank has closed two branches and sold its head office.",
            ["The bank has closed two branches.", "The bank sold its head office."],
        ),
        ("Rents rose in May, but wages fell sharply.", ["Rents rose in May.", "Wages fell sharply."]),
        (
            "The chapel, which was built in 1790, lost its roof in a storm.",
            ["The chapel lost its roof in a storm.", "The chapel was built in 1790."],
        ),
        (
            "The rioters broke windows and burned two cars, police said.",
            ["The rioters broke windows, police said.", "The rioters burned two cars, police said."],
        ),
        ("However, the canal froze in January.", ["The canal froze in January."]),
    ],
)
def test_a_sentence_is_split_into_clauses_that_stand_alone(text, expected):
    assert [claim.text for claim in claims_in(text, split=True)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "If the dam fails, the valley floods and the road closes.",
        "Anna Berg wrote and directed the film.",
        "The firm will sell the plant or lease the land.",
        '"We cut costs and we raised wages," the mayor said.',
    ],
)
def test_parts_that_do_not_hold_separately_stay_together(text):
    assert [claim.text for claim in claims_in(text, split=True)] == [text]


@pytest.mark.parametrize(
    "sentence",
    [
        "Nadia Brook later apologised for her remarks.",
        "In his letter, Owen Price blamed the weather.",
        "The coach said he had resigned.",
        '"The club is fine. He is wrong about the debts," a director said.',
    ],
)
def test_a_pronoun_that_may_point_within_its_sentence_or_is_quoted_stays(sentence):
    claims = claims_in(f"Carl Winter runs the club with Julia Stone. {sentence}")
    assert " ".join(claim.text for claim in claims[1:]) == sentence


def test_a_pronoun_stays_where_two_people_could_be_meant():
    claims = claims_in("The vote pitted Carl Winter against Owen Price. He won by nine votes.")
    assert claims[1].text == "He won by nine votes."


def test_a_sentence_whose_verb_looks_like_a_noun_is_still_a_claim():
    assert [claim.text for claim in claims_in("The yard repairs trawlers.")] == ["The yard repairs trawlers."]


def test_pronouns_become_names():
    claims = claims_in(
        "Mr Paul Okoye runs the boatyard. His partner is Clara Jensen. Clara Jensen studied law. "
        "She joined in 2015. He retired in May. The yard repaired trawlers. It has two slipways."
    )
    assert [claim.text for claim in claims][3:] == [
        "Clara Jensen joined in 2015.",
        "Paul Okoye retired in May.",
        "The yard repaired trawlers.",
        "It has two slipways.",
    ]


def test_an_empty_it_is_left_alone():
    assert claims_in("The tunnel flooded. It took six days to pump out the water.")[1].text.startswith("It took")


def test_spans_index_the_markdown_as_written():
    text = "# Notes\n\nThe **dairy** opened in\n1952 and employs [ninety](https://dairy.example) people.\n"
    first, second = claims_in(text, split=True)
    assert text[slice(*first.span)] == "The **dairy** opened in\n1952"
    assert text[slice(*second.span)] == "employs [ninety](https://dairy.example) people"


def test_opinions_are_marked_and_asides_left_out():
    claims = claims_in(
        "Thanks for stopping by! Is the café worth it? I think the scones are dry. "
        "The view is simply beautiful. The café seats 40. The owner said the view is beautiful."
    )
    assert [claim.verdict for claim in claims] == ["opinion", "opinion", "not_checked", "not_checked"]


def test_kinds_entities_and_dates():
    claims = claims_in(
        "A study at Oxford University linked noise to stress. Exports fell by 12 percent last year. "
        '"We are not done yet," said Maria Lopez. The drill comes with a warranty. '
        "Maria Lopez was born in Madrid. The dyke broke yesterday.",
        date=dt.date(2026, 3, 10),
    )
    assert [claim.kind for claim in claims] == ["study", "statistic", "quote", "product", "person", "event"]
    assert [(name.text, name.type) for name in claims[4].entities] == [("Maria Lopez", "PERSON"), ("Madrid", "GPE")]
    assert [date.resolved for claim in claims for date in claim.dates] == ["2025", "2026-03-09"]


def test_ids_are_stable_and_distinct():
    text = "The dyke broke in May. The dyke broke in May."
    ids = [claim.id for claim in claims_in(text)]
    assert ids == [claim.id for claim in claims_in("Prices rose in June. " + text)][1:]
    assert len(set(ids)) == 2


def test_pillars_are_the_few_claims_that_carry_the_story():
    text = (
        "The county will close Fenn Road library in June. A cat slept on the steps. The weather was mild. "
        "Buses ran late. Shops shut early. The closure of the library will save the county £90,000 a year."
    )
    claims = claims_in(text)
    choose_pillars(rank_claims(claims, Document(text=text, title="County to close library")), headline=None)
    assert claims[0].pillar and claims[-1].pillar
    assert 3 <= sum(claim.pillar for claim in claims) <= 5


def test_a_long_text_is_read_to_its_end():
    claims = claims_in("".join(f"Barge number {n} carried {n + 7} tonnes of gravel.\n\n" for n in range(1, 301)))
    assert claims[-1].text == "Barge number 300 carried 307 tonnes of gravel."


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Perhaps most strikingly, the bakery sold 900 loaves.", "The bakery sold 900 loaves."),
        ("I think it is shameful that the mayor spent £4,000 on lunch.", "The mayor spent £4,000 on lunch."),
        ("Did you know the weir dates from 1788?", "The weir dates from 1788."),
        ("The marsh holds 340 lapwings (Orlick, 2021).", "The marsh holds 340 lapwings."),
        ("Parcels need a pallet [shipping-guide].", "Parcels need a pallet."),
        ("# Bakery closes after 40 years", "Bakery closes after 40 years"),
    ],
)
def test_an_asserted_value_is_checked_however_the_sentence_opens(text, claim):
    assert [(one.text, one.verdict) for one in claims_in(text)] == [(claim, "not_checked")]


@pytest.mark.parametrize(
    "text",
    [
        "So where does that leave us?",
        "Thanks for writing in, and I hope this helps.",
        "Take a deep breath before you start.",
        "That, however, is only part of the story.",
        "I'm sorry, but the documents do not say whether the 2019 price still holds.",
        "## What comes next",
    ],
)
def test_what_claims_nothing_is_not_checked(text):
    assert {claim.verdict for claim in claims_in(text)} <= {"opinion"}
