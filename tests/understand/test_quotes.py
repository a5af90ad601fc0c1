import pytest

from factaudit.models import load_models
from factaudit.settings import Settings
from factaudit.understand.parse import parse
from factaudit.understand.quotes import find_quotes
from tests.support.drafts import draft

pytestmark = pytest.mark.slow


def quotes_of(text):
    return find_quotes(parse(draft(text), load_models(Settings())))


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ('"We start on Monday," said the site manager, Laura Bennett.', ["Laura Bennett"]),
        ("Laura Bennett runs the site. “We start soon,” she said, “and we finish in May.”", ["Laura Bennett"] * 2),
        ("Laura Bennett runs the site. 'We won't be late,' Bennett told reporters.", ["Laura Bennett"]),
        ("Tom Harris said: “The roof is done.\n\n“The walls come next.”", ["Tom Harris"] * 2),
        (
            '"Is it safe?" asked Tom Harris.\n\n"It is safe," Laura Bennett replied. "Go in."',
            ["Tom Harris", "Laura Bennett", "Laura Bennett"],
        ),
        ('Tom Harris was delighted. "I have waited for this all my life."', ["Tom Harris"]),
        ('According to the ministry, the plan is "on time and within its budget".', ["the ministry"]),
        ("„Wir fangen am Montag an“, sagte Bauleiterin Laura Becker.", ["Laura Becker"]),
        (
            "Laura Becker leitet den Bau. „Wir fangen bald an“, sagte sie, „und sind im Mai fertig.“",
            ["Laura Becker"] * 2,
        ),
        ("Am Abend erklärte Thomas Wagner: »Das Dach ist endlich fertig.«", ["Thomas Wagner"]),
        ("„Das Dach ist endlich fertig“, so der Bürgermeister Thomas Wagner.", ["Thomas Wagner"]),
        ("项目经理李明表示：“我们下周一开工。”", ["李明"]),
        ("“我们下周一开工，”李明说，“五月就能完工。”", ["李明"] * 2),
        ("李明负责这个项目。他说：「我们下周一开工。」", ["李明"]),
    ],
)
def test_speakers(text, speakers):
    assert [quote.speaker for quote in quotes_of(text)] == speakers


def test_span_and_cue():
    text = '# News\n\n"We start *on*\nMonday," Laura Bennett explained.'
    [quote] = quotes_of(text)
    assert (quote.text, quote.cue) == ("We start on Monday,", "explained")
    assert text[slice(*quote.span)] == "We start *on*\nMonday,"
