import pytest

from factaudit.case import Case
from factaudit.engine.loading import read_document
from factaudit.net import Http
from factaudit.settings import Settings
from tests.support.pdfs import column, make_pdf
from tests.support.site import Reply, Site, html

ABSTRACT, PAPER = "Mills grind rye.", "The mill ground 40 sacks."


@pytest.mark.parametrize(
    ("reply", "text", "warning"),
    [
        (Reply(make_pdf(column(60, 700, [PAPER]))), PAPER, "so the paper at"),
        (Reply(status=403), ABSTRACT, "Only this page was checked"),
    ],
)
def test_an_abstracts_page_leads_to_its_paper(reply, text, warning):
    settings, warnings = Settings(allow_private=True), []
    page = html("On mills", ABSTRACT, head='<meta name="citation_pdf_url" content="/paper">')
    with Site({"/abstract": page, "/paper": reply}) as site, Http(settings) as http:
        document = read_document(Case(command="check", url=f"{site.url}/abstract"), settings, http, warnings.append)
    assert document.text.endswith(text)
    assert (document.title, warning in warnings[0]) == ("On mills", True)
