import datetime as dt

import pytest

from factaudit.entail import Reading
from factaudit.judge.docket import Docket
from factaudit.report import Claim, DateMention, Document, Page
from factaudit.research.weighing import weigh
from factaudit.review.circular import find_circular_reporting
from factaudit.review.outdated import find_overtaken
from factaudit.settings import Settings
from factaudit.text.prose import prose_of

FLEET = Claim(id="c", text="Skarvik Lines has four ferries.", span=(0, 31))


def reading(stance, text, date=None, url=None):
    return Reading(Page(text=text, date=date, url=url), stance, (text,), 0.9, "")


OLD = reading("supports", "Skarvik Lines has four ferries.", "2022-01-10")
NEW = reading("refutes", "Skarvik Lines now has six ferries.", "2025-06-01")


def stances(claim, readings, written=None):
    overtaken = find_overtaken(claim, readings, Document(text=claim.text, date=written))
    return overtaken and [one.stance for one in Docket(tuple(readings), set_aside=overtaken.set_aside).standing]


def test_a_claim_that_held_when_it_was_written_keeps_its_support():
    assert stances(FLEET, [OLD, NEW], dt.date(2022, 2, 1)) == ["supports", "context"]
    assert stances(FLEET, [NEW], dt.date(2022, 2, 1)) == ["context"]


def test_a_claim_written_after_the_change_is_neither_verified_nor_false():
    assert stances(FLEET, [OLD, NEW]) == ["context", "context"]


@pytest.mark.parametrize(
    ("claim", "readings"),
    [
        (FLEET, [OLD, reading("refutes", "Skarvik Lines has six ferries.", "2022-01-12")]),
        (FLEET, [OLD, reading("refutes", "Skarvik Lines now has two ferries.", "2019-01-12")]),
        (FLEET, [OLD, NEW, reading("refutes", "Skarvik Lines has six ferries.")]),
        (FLEET, [reading("refutes", "Skarvik Lines never had a ferry.", "2025-06-01")]),
        (Claim(id="c", text="Skarvik Lines sank a ferry."), [OLD, NEW]),
        (FLEET.model_copy(update={"dates": [DateMention(text="2021")]}), [OLD, NEW]),
    ],
)
def test_other_disagreements_are_not_a_matter_of_time(claim, readings):
    assert stances(claim, readings, dt.date(2022, 2, 1)) is None


def circular(text, *urls, further=()):
    readings = [*(reading("supports", FLEET.text, url=url) for url in urls), *further]
    sources = {source.id: source for source in weigh((one.page for one in readings), Settings())}
    return find_circular_reporting([FLEET], {"c": readings}, sources, prose_of(Document(text=text)))


def test_copies_are_flagged_where_the_text_counts_them_or_they_are_many():
    two = ("https://one.org/a", "https://two.org/a")
    assert not circular(FLEET.text, *two)
    [finding] = circular(text := f"{FLEET.text} Several newspapers have confirmed it.", *two)
    assert [text[slice(*span)] for span in finding.related] == ["Several newspapers"]
    assert [one.kind for one in circular(FLEET.text, *two, "https://three.org/a")] == ["circular_reporting"]


def test_copies_are_not_flagged_beside_an_independent_report_or_on_one_site():
    many = [f"https://site{number}.org/a" for number in range(3)]
    assert not circular(FLEET.text, *many, further=[reading("supports", "The line runs four boats.")])
    assert not circular(FLEET.text, *(f"https://one.org/{number}" for number in range(3)))
