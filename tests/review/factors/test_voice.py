from factaudit.report import Document
from factaudit.review.factors.voice import own_voice
from factaudit.text.prose import prose_of


def voice(text, title=None):
    prose = prose_of(Document(text=text, title=title))
    return [(said.text, [prose.text[start:end] for start, end in said.spans]) for said in own_voice(prose)]


def test_a_quotation_is_blanked_and_lies_outside_the_spans():
    assert voice('She called the plan "utter rubbish" on Monday.') == [
        ("She called the plan “…” on Monday.", ["She called the plan", "on Monday."])
    ]


def test_a_quotation_of_several_sentences_is_left_out_whole():
    said = " ".join(text for text, _ in voice("“They are crooks. Every one is a liar. Go home,” he said. Nobody left."))
    assert "he said. Nobody left." in said
    assert not {"crooks", "liar", "home"} & set(said.replace(".", " ").replace(",", " ").split())


def test_block_quotations_tables_and_references_are_not_the_authors_voice():
    text = (
        "Trams run late.\n\n> Fools, all of them.\n\n|a|b|\n|-|-|\n|Idiots|2|\n\n## References\n\n- Vile Bodies, 2020."
    )
    assert [said for said, _ in voice(text)] == ["Trams run late."]


def test_the_title_counts_once_whether_or_not_it_stands_in_the_text():
    assert voice("# Tram chaos\n\nTrams run late.", "Tram chaos")[0] == ("Tram chaos", ["Tram chaos"])
    assert len(voice("# Tram chaos\n\nTrams run late.", "Tram chaos")) == 2
    assert voice("Trams run late.", "Tram chaos")[0] == ("Tram chaos", [])
