import pytest

from factaudit.net import Http
from factaudit.report import Claim, Document, Evidence, Source
from factaudit.review.references.entries import find_cited_works, find_entries
from factaudit.review.references.identifiers import find_identifiers
from factaudit.review.references.listing import list_references
from factaudit.review.references.lookup import Registries, citation_findings
from factaudit.review.references.markers import dangling_markers, find_markers
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.text.links import links_of
from factaudit.text.prose import prose_of
from tests.support.registries import RegistrySite, arxiv_entry, crossref_work

HARES = "Mountain hares and the timing of snow cover"
DOI = "10.5555/jue.2018.17"
WORKS = [
    crossref_work(DOI, ["Tova Rönnberg", "Anil de Mistry", "Wen Qiao"], 2018, HARES),
    crossref_work(
        "10.5555/peat",
        ["Olu Fashanu"],
        2015,
        "Wet <i>Sphagnum</i>",
        "Proceedings of the National Academy of Moors",
        subtitle=["carbon &amp; water in restored bogs"],
    ),
    crossref_work(
        "10.5555/gone", ["Ivo Drazen"], 2011, "Heather cures gout", **{"updated-by": [{"type": "retraction"}]}
    ),
    crossref_work("10.5555/mended", ["Ivo Drazen"], 2013, "Bracken spread", **{"updated-by": [{"type": "correction"}]}),
    crossref_work("10.5555/review", ["Una Prell"], 2002, "A history of the northern sheep farm"),
]
DATA_SET = {
    "id": "https://openalex.org/W1",
    "doi": "https://doi.org/10.5555/counts",
    "title": "Ptarmigan counts on nine summits",
    "publication_year": 2020,
    "authorships": [{"author": {"display_name": "Gil Marchetto"}}],
}
PREPRINTS = {
    "2104.01234": arxiv_entry("2104.01234", ["Suvi Aarnio", "Bram Oduya"], 2021, "Counting sheep\n  from orbit"),
    "2201.00007": arxiv_entry("2201.00007", ["Bram Oduya"], 2022, "Sheep", "This paper has been withdrawn"),
}


class Unlimited:
    def take(self, limit, calls, seconds):
        return 0.0


@pytest.fixture(scope="module")
def running():
    with RegistrySite(WORKS, [DATA_SET], ["10.5555/counts", "10.5555/bare"], PREPRINTS) as site:
        yield site


@pytest.fixture
def site(running):
    running.down.clear()
    running.requests.clear()
    return running


def read(text):
    prose = prose_of(Document(text=text))
    links = links_of(prose)
    return prose, links, find_entries(prose, links)


def look_up(text, urls):
    settings = Settings(urls=urls)
    with Http(settings, Unlimited()) as http:
        return Registries(Run(settings), http).look_up(find_cited_works(*read(text)))


def test_an_index_with_a_wrong_title_accuses_nobody():
    own = {"title": "Grouse counts from kites", "author": [{"family": "Marchetto"}], "issued": {"date-parts": [[2020]]}}
    with RegistrySite([], [DATA_SET], ["10.5555/counts"], described={"10.5555/counts": own}) as site:
        right, wrong = (
            listed(f"Marchetto, G. (2020). {title}. https://doi.org/10.5555/counts", site).citation.status
            for title in (own["title"], "Lichen on slate roofs")
        )
    assert (right, wrong) == ("confirmed", "mismatch")


@pytest.mark.parametrize("dash", ["———.", "---.", "—"])
def test_a_dash_stands_for_the_authors_before(dash, site):
    first = "Drazen, Ivo. 2013. “Bracken spread.” Journal of Upland Ecology 4 (1): 1-9."
    second = f"{dash} 2016. “Gorse as a clock for old quarries.” Journal of Upland Ecology 7 (2): 5-11."
    outcomes = look_up(f"## References\n\n{first}\n\n{second}\n", site.urls)
    assert [outcome.citation.status for outcome in outcomes] == ["confirmed", "not_found"]


def listed(entry, site):
    [outcome] = look_up(f"Hares turn white.\n\n## References\n\n1. {entry}\n", site.urls)
    return outcome


@pytest.mark.parametrize("identifier", ["", f" https://doi.org/{DOI}", f" doi:{DOI.upper()}."])
@pytest.mark.parametrize(
    "entry",
    [
        f"Rönnberg, T., de Mistry, A., & Qiao, W. (2018). {HARES}. *Journal of Upland Ecology, 12*(3), 1999–2004.",
        f"Roennberg T, de Mistry AK, Qiao W. {HARES}. J Upl Ecol. 2018 Apr;12(3):45-51.",
        f'Rönnberg, Tova, et al. "{HARES.title()}." *Journal of Upland Ecology*, vol. 12, no. 3, 2018, pp. 45-51.',
        f'T. Ronnberg, A. de Mistry, and W. Qiao, "{HARES}," *J. Upl. Ecol.*, vol. 12, 2018.',
        f"Rönnberg, T. and Qiao, W. (2018) ‘{HARES}’, Journal of Upland Ecology, 12(3).",
        f"Tova Rönnberg, Anil de Mistry, and Wen Qiao. 2018. {HARES}. Journal of Upland Ecology 12, 3.",
        f"Rönnberg, T. et al. {HARES}. *JUE* **12**, 45–51 (2018).",
        f"Rönnberg, Tova/Qiao, Wen (2019): {HARES}. In: Journal of Upland Ecology, Bd. 12, S. 45–51.",
        f"RÖNNBERG T, QIAO W. {HARES}[J]. Journal of Upland Ecology, 2018, 12(3): 45-51.",
    ],
)
def test_common_styles_are_confirmed(entry, identifier, site):
    citation = listed(entry + identifier, site).citation
    assert citation.status == "confirmed", citation.reason


@pytest.mark.parametrize(
    ("entry", "status", "reason"),
    [
        (f"Rönnberg, T.; Qiao, W. J. Upl. Ecol. 2018, 12, 45. doi:{DOI}", "confirmed", HARES),
        (f"[What snow does to hares](https://doi.org/{DOI})", "confirmed", HARES),
        ("Fashanu, O. (2015). Wet Sphagnum: Carbon and water in restored bogs. PNAM, 3(1).", "confirmed", "Fashanu"),
        ("Fashanu O. Wet Sphagnum. Proc Natl Acad Moors U S A. 2015;3:1.", "confirmed", "Fashanu"),
        ("Drazen, I. (2013). Bracken spread. doi:10.5555/mended", "confirmed", "Bracken"),
        ("Marchetto, G. (2020). Ptarmigan counts on nine summits. doi:10.5555/counts", "confirmed", "OpenAlex"),
        ("Aarnio, S., & Oduya, B. (2022). Counting sheep from orbit. arXiv:2104.01234v1", "confirmed", "arXiv"),
        (f"Rönnberg, T. (2009). {HARES}. Journal of Upland Ecology.", "mismatch", "from 2018, not 2009"),
        (f"Lacombe, P. (2018). {HARES}. Journal of Upland Ecology.", "mismatch", "by Rönnberg"),
        (f"Rönnberg, T., & Lacombe, P. (2018). {HARES}. doi:{DOI}", "mismatch", "by Rönnberg"),
        (f"Rönnberg, T. (2018). {HARES}. Nature, 12(3). doi:{DOI}", "mismatch", "appeared in Journal of Upland"),
        (f"Rönnberg, T. (2018). {HARES}. Journal of Marine Ecology. doi:{DOI}", "mismatch", "appeared in"),
        (f"Rönnberg, T. (2018). Mountain foxes and the timing of snow cover. doi:{DOI}", "mismatch", "the title is"),
        (f"Rönnberg, T. (2018). Why lemmings leap from cliffs. doi:{DOI}", "mismatch", "another work"),
        (f"Rönnberg, T. (2018). {HARES}. Journal of Upland Ecology. doi:10.5555/no", "mismatch", DOI),
        ("Lacombe, P. (2021). Goats seen from balloons. https://arxiv.org/abs/2104.01234", "mismatch", "another work"),
        ("Drazen, I. (2011). Heather cures gout. Journal of Upland Ecology.", "retracted", "was retracted"),
        ("arXiv:2201.00007", "retracted", "was retracted"),
        ("Lacombe, P. (2019). Why lemmings leap from cliffs. Tundra Letters, 4(2).", "not_found", "No registry"),
        ("Lacombe, P. (2019). Why lemmings leap from cliffs. doi:10.5555/no", "not_found", "does not exist"),
        ("Lacombe, P. (2023). Lemmings. arXiv preprint arXiv:2301.99999.", "not_found", "does not exist"),
        ("Lacombe, P. (2019). Hill weather, hour by hour. doi:10.5555/bare", "not_checked", "DOI exists"),
        (
            "Garside, M. (2001). A history of the northern sheep farm. Fellside Press.",
            "not_checked",
            "few works of its kind",
        ),
        (
            "罗明远, 许岚. 高山草甸的积雪变化[J]. 山地生态学报, 2019, 12(3): 1-9.",
            "not_checked",
            "few works of its kind",
        ),
        (
            "Lacombe, P. (2019). Why lemmings leap. Science Weekly. https://sw.example/a",
            "not_checked",
            "few works of its kind",
        ),
        ("[Hares](https://publisher.example/doi/10.5555/jue/88213/figures)", "not_checked", "holds no DOI"),
    ],
)
def test_statuses(entry, status, reason, site):
    outcome = listed(entry, site)
    assert (outcome.citation.status, outcome.failed) == (status, False), outcome.citation.reason
    assert reason in outcome.citation.reason
    assert len(citation_findings([outcome])) == (status not in ("confirmed", "not_checked"))


@pytest.mark.parametrize(
    ("sentence", "status"),
    [
        (f"Hares moult late (doi:{DOI}).", "confirmed"),
        (f"Rönnberg et al. (2018) [saw hares moult late](https://doi.org/{DOI}).", "confirmed"),
        (f"A study at Fellside University (2016) agrees: https://doi.org/{DOI}.", "confirmed"),
        (f"雪兔换毛较晚（Rönnberg等，2018，DOI：{DOI}）。", "confirmed"),
        (f"Hares moult late (Lacombe et al., 2018, doi:{DOI}).", "mismatch"),
        (f"Hares moult late (Rönnberg & Qiao, 2008; doi:{DOI}).", "mismatch"),
        (f"It snowed. See Rönnberg, T., & Qiao, W. (2012). {HARES}. doi:{DOI} for more.", "mismatch"),
        (f"As Rönnberg et al. (2018), “{HARES}”, showed, they moult late.", "confirmed"),
        ("Lacombe (2019), “Why lemmings leap from cliffs”, Tundra Letters 4(2), disagrees.", "not_found"),
    ],
)
def test_citations_in_sentences(sentence, status, site):
    assert [outcome.citation.status for outcome in look_up(sentence, site.urls)] == [status]


def test_notes_code_and_plain_links_are_not_citations():
    text = (
        "Use `10.5555/example`. We met (Lisbon, 2021).[1]\n\n## Sources\n\n"
        "[1] Interview with the warden, 3 May 2024.\n\n- [Hare facts](https://hares.example/2020/facts)\n"
        "- Lacombe, P. (2021). A winter among the hares. Fell Post. https://post.example/hares\n"
    )
    assert find_cited_works(*read(text)) == []


@pytest.mark.parametrize(
    ("down", "entry", "status"),
    [
        ({"crossref", "doi", "openalex"}, "doi:10.5555/no", "not_checked"),
        ({"doi"}, "doi:10.5555/no", "not_checked"),
        ({"crossref"}, "doi:10.5555/no", "not_found"),
        ({"crossref"}, f"doi:{DOI}", "not_checked"),
        ({"openalex"}, "Lacombe, P. (2019). Why lemmings leap from cliffs. Tundra Letters, 4(2).", "not_checked"),
        ({"arxiv"}, "arXiv:2301.99999", "not_checked"),
    ],
)
def test_a_failed_registry_proves_nothing(down, entry, status, site):
    site.down |= down
    outcome = listed(entry, site)
    assert (outcome.citation.status, outcome.failed) == (status, status == "not_checked")


def test_offline_is_no_failure():
    outcomes = look_up(f"See doi:{DOI} and arXiv:2104.01234.", {})
    assert [(one.citation.status, one.failed) for one in outcomes] == [("not_checked", False)] * 2


def test_arxiv_ids_are_asked_for_together(site):
    look_up("See arXiv:2104.01234 and https://arxiv.org/pdf/2201.00007v1.", site.urls)
    assert [request.query["id_list"] for request in site.requests] == ["2104.01234,2201.00007"]


def test_a_registry_that_keeps_failing_is_left_alone(site):
    site.down.add("crossref")
    look_up(" ".join(f"See doi:10.5555/n{number}." for number in range(20)), site.urls)
    assert sum(path.startswith("/crossref") for path in site.paths) < 7


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(see 10.5555/a(1)b).", "10.5555/a(1)b"),
        ("<https://doi.org/10.5555%2Fab-1>", "10.5555/ab-1"),
        ("10.5555/(X)12:3<45::AID-Y>3.0.CO;2-Z.", "10.5555/(x)12:3<45::aid-y>3.0.co;2-z"),
        ("https://publisher.example/10.5555/ab/full", "10.5555/ab"),
        ("https://doi.org/10.48550/arXiv.2104.01234", "2104.01234"),
        ("arXiv:hep-th/9901001v3", "hep-th/9901001"),
    ],
)
def test_identifiers(text, value):
    assert [identifier.value for identifier in find_identifiers(text)] == [value]


def test_markers_are_tied_to_their_entries():
    text = (
        "Hares moult [1-2], says Qiao (2020).[^a] Use `rows[7]`. Foxes do not.[3][^b]\n\n## References\n\n"
        "1. First.\n1. Qiao, W. (2020). Second.\n\n[^a]: A note.\n"
    )
    prose, links, entries = read(text)
    markers = find_markers(prose, links, entries)
    second = "Qiao, W. (2020). Second."
    assert [marker.entry and marker.entry.text for marker in markers] == [
        "First.",
        second,
        second,
        "A note.",
        None,
        None,
    ]
    assert [(text[slice(*one.span)], one.severity) for one in dangling_markers(markers, entries)] == [
        ("[3]", "error"),
        ("[^b]", "error"),
    ]


def test_what_follows_code_in_a_links_label_is_still_part_of_the_link():
    prose = prose_of(
        Document(text=f"Hares turn white [by `moult`, {DOI}, table [7]](https://doi.org/{DOI}) in autumn.")
    )
    links = links_of(prose)
    assert [work.identifier.value for work in find_cited_works(prose, links, [])] == [DOI]
    assert find_markers(prose, links, []) == []


@pytest.mark.parametrize(
    ("title", "url", "citation"),
    [
        ("Harbour minutes, 3 March 2026", None, "Harbour minutes, 3 March 2026."),
        ("Harbour minutes (2026-03-03)", "https://post.example/a", "Harbour minutes (2026-03-03). post.example."),
        ("港务会议纪要 2026年3月3日", None, "港务会议纪要 2026年3月3日."),
        ("Harbour accounts for 2025", None, "Harbour accounts for 2025. 2026."),
        ("The 2026 regatta is off", None, "The 2026 regatta is off. 2026."),
    ],
)
def test_a_reference_does_not_repeat_the_year_that_ends_its_title(title, url, citation):
    source = Source(id="s", title=title, url=url, date="2026-03-03", sha256="", origin="o")
    evidence = [Evidence(source="s", quote="It shut.", stance="supports")]
    [reference] = list_references([], [Claim(id="c", text="It shut.", verdict="verified", evidence=evidence)], [source])
    assert reference.citation == citation
