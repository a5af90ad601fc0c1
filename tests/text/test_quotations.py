import pytest

from factaudit.text.quotations import quoted_spans, without_quotations


@pytest.mark.parametrize(
    ("language", "text", "quoted"),
    [
        ("en", 'She said "go" and “stay ‘here’ now”.', ['"go"', "“stay ‘here’ now”"]),
        ("en", "It's the '90s, and the boys' den is 5\" deep.", []),
        ("en", "'The boys' den isn't ours,' he said.", ["'The boys' den isn't ours,'"]),
        ("en", "“One part.\n\n“Another.” Done.", ["“One part.", "“Another.”"]),
        ("en", "A “stray mark.\n\nPlain text.", []),
        ("de", "„Ja“, sagte er, »nein« und ‚vielleicht‘.", ["„Ja“", "»nein«", "‚vielleicht‘"]),
        ("zh", "他说：“好。”又说「不『行』」。", ["“好。”", "「不『行』」"]),
    ],
)
def test_quoted_spans(language, text, quoted):
    assert [text[start:end] for start, end in quoted_spans(text, language)] == quoted


def test_blanking_keeps_every_offset():
    assert without_quotations("She said “go on” twice.", "en") == "She said “     ” twice."
