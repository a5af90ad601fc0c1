"""Crossref, doi.org, OpenAlex, arXiv and the Wayback Machine on loopback, answering as their documentation says."""

from html import escape

from tests.support.site import Reply, Site, as_json


def crossref_work(doi, authors, year, title, venue="Journal of Upland Ecology", **more):
    people = [dict(zip(("given", "family"), name.split(" ", 1), strict=True)) for name in authors]
    dated = {"issued": {"date-parts": [[year, 4]]}}
    return (
        {"DOI": doi, "type": "journal-article", "title": [title], "author": people, "container-title": [venue]}
        | dated
        | more
    )


def arxiv_entry(arxiv_id, authors, year, title, comment=""):
    names = "".join(f"<author><name>{escape(name)}</name></author>" for name in authors)
    return (
        f"<entry><id>http://arxiv.org/abs/{arxiv_id}v2</id><title>{escape(title)}</title>{names}"
        f"<published>{year}-03-02T10:00:00Z</published><arxiv:comment>{comment}</arxiv:comment></entry>"
    )


class RegistrySite(Site):
    """Each service stands under its own name. Those in `down` answer 401, which is not tried again."""

    def __init__(self, crossref=(), openalex=(), handles=(), arxiv=None, archived=None, described=None):
        super().__init__({"*": self._answer})
        self.works, self.alex, self.preprints, self.archived = crossref, openalex, arxiv or {}, archived or {}
        self.dois = {*handles, *(work["DOI"] for work in crossref)}
        self.described = described or {}
        self.down = set()

    @property
    def urls(self):
        return {name: f"{self.url}/{name}" for name in ("crossref", "doi", "openalex", "arxiv", "wayback")}

    def _answer(self, request):
        _, service, path = request.path.split("/", 2)
        return Reply(status=401) if service in self.down else getattr(self, f"_{service}")(path, request.query)

    def _crossref(self, path, query):
        if path == "works":
            return as_json({"message": {"items": list(self.works)}})
        found = [work for work in self.works if path == f"works/{work['DOI']}"]
        return as_json({"message": found[0]}) if found else Reply(b"Resource not found.", 404)

    def _doi(self, path, query):
        if path in self.described:
            return as_json(self.described[path])
        known = path.removeprefix("api/handles/") in self.dois
        return as_json({"responseCode": 1}) if known else as_json({"responseCode": 100}, 404)

    def _openalex(self, path, query):
        if path == "works":
            return as_json({"results": list(self.alex)})
        found = [work for work in self.alex if work["doi"] == path.replace("works/doi:", "https://doi.org/")]
        return as_json(found[0]) if found else Reply(status=404)

    def _arxiv(self, path, query):
        entries = "".join(self.preprints.get(one, "") for one in query["id_list"].split(","))
        spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"'
        return Reply(f"<feed {spaces}>{entries}</feed>".encode())

    def _wayback(self, path, query):
        copy = self.archived.get(query["url"])
        closest = {"closest": {"available": True, "url": copy, "status": "200"}} if copy else {}
        return as_json({"archived_snapshots": closest})
