"""Does this page support this claim?"""

from collections.abc import Sequence

from factaudit.entail.examination import STANDARD, examine
from factaudit.entail.passages import index_page
from factaudit.entail.reading import Reading
from factaudit.entail.search import find_hits
from factaudit.entail.target import target_of
from factaudit.models import Models
from factaudit.report import Claim, Command, Document, Page
from factaudit.settings import Settings


class Reader:
    def __init__(self, models: Models, settings: Settings, document: Document, command: Command) -> None:
        self.models, self.language, self.today = models, document.language, document.date

    def read(self, claim: Claim, pages: Sequence[Page]) -> list[Reading]:
        indexed = [index_page(page, self.language) for page in pages]
        target = target_of(claim, self.language, self.today, indexed)
        readings = []
        for views in examine(target, find_hits(target, indexed, self.models), self.models, STANDARD):
            pro, con = max(views, key=lambda view: view.support), max(views, key=lambda view: view.objection)
            page = pro.premise.source.page
            if pro.support > 0.5:
                readings.append(Reading(page, "supports", pro.premise.quotes, pro.support, "The source says the same."))
            elif con.objection > 0.7:
                readings.append(
                    Reading(page, "refutes", con.premise.quotes, con.objection, "The source says otherwise.")
                )
            else:
                readings.append(Reading(page, "context", pro.premise.quotes, 0.6, "The source does not settle it."))
        return readings
