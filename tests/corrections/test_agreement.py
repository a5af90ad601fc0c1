import pytest

from factaudit.corrections import LeftToAPerson
from factaudit.corrections.agreement import Change, applied, require_agreement, with_dependents, with_noun_of
from factaudit.entail import Repair
from factaudit.text.words import guess_language


def change_of(text, old, new):
    start = text.index(old)
    return Change(text, Repair((start, start + len(old)), old, new), guess_language(text), None)


def mended(text, old, new):
    change = change_of(text, old, new)
    require_agreement(change, f"It was {new}.")
    return applied(with_dependents(change), text)


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("It is an 18-loom mill.", "18", "19", "It is a 19-loom mill."),
        ("A 7% rise came.", "7", "11", "An 11% rise came."),
        ("It is a £90m mill.", "90m", "80m", "It is an £80m mill."),
        ("It is an 11-acre site.", "11", "110", "It is a 110-acre site."),
        ("It is a 9,000-seat hall.", "9,000", "18,000", "It is an 18,000-seat hall."),
        ("It is a six-day fair.", "six", "eight", "It is an eight-day fair."),
        ("It is a 5-metre wall.", "5", "1", "It is a 1-metre wall."),
        ("It was a March fair.", "March", "April", "It was an April fair."),
        ("The race is 30 km (19 miles) long.", "30", "50", "The race is 50 km (31 miles) long."),
        ("It weighs 22 lb, or 10 kg.", "10", "15", "It weighs 33 lb, or 15 kg."),
        ("It shut on Monday, 3 May 2021.", "3", "6", "It shut on Thursday, 6 May 2021."),
        ("It shut on Monday, 3 May 2021.", "2021", "2022", "It shut on Tuesday, 3 May 2022."),
        ("Sie schloss am Montag, 3. Mai 2021.", "3", "6", "Sie schloss am Donnerstag, 6. Mai 2021."),
        ("Sales rose from 40 to 50.", "50", "55", "Sales rose from 40 to 55."),
    ],
)
def test_what_depends_on_a_value_changes_with_it(text, old, new, expected):
    assert mended(text, old, new) == expected


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("The mill has 9 looms.", "9", "1"),
        ("One loom was sold.", "One", "Two"),
        ("It lasts 3 hours.", "3", "1"),
        ("Die Mühle hat 9 Räder.", "9", "1"),
        ("It is the 3rd mill.", "3", "13"),
        ("It has three halls: north, east and west.", "three", "four"),
        ("Sales rose from 40 to 50.", "40", "60"),
        ("It cost £5 million ($6.4 million).", "5 million", "7 million"),
        ("It sold 40 looms (20%).", "40", "50"),
        ("It shut on Monday 3 May.", "3", "6"),
        ("It shut on 31 May 2021.", "May", "June"),
        ("It is a Tolland mill.", "Tolland", "Ulverne"),
        ("It sells to the Netherlands.", "Netherlands", "Belgium"),
        ("Ada Renwick sold her mill.", "Ada Renwick", "Tom Gale"),
        ("It was Ada Jones' mill.", "Jones", "Joner"),
    ],
)
def test_what_cannot_be_changed_with_it_stops_it(text, old, new):
    with pytest.raises(LeftToAPerson):
        mended(text, old, new)


def test_a_suggestion_takes_its_noun_from_the_source():
    change = change_of("The mill has 9 looms.", "9", "1")
    assert with_noun_of("Only 1 loom is left.", change).applied_to(change.text) == "The mill has 1 loom."
