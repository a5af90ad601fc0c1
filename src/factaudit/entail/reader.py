"""Does this page support this claim?"""

from collections.abc import Sequence

from factaudit.entail.passages import index_page
from factaudit.entail.premises import select_premises
from factaudit.entail.reading import Reading
from factaudit.models import Models
from factaudit.report import Claim, Command, Document, Page
from factaudit.settings import Settings


class Reader:
    def __init__(self, models: Models, settings: Settings, document: Document, command: Command) -> None:
        self.models, self.language = models, document.language

    def read(self, claim: Claim, pages: Sequence[Page]) -> list[Reading]:
        indexed = [index_page(page, self.language) for page in pages]
        premises = [p for p in select_premises(claim.text, self.language, indexed, self.models)[:3] if p.coverage > 0.4]
        readings: dict[str, Reading] = {}
        for premise, scores in zip(
            premises, self.models.stance([(p.text, claim.text) for p in premises], self.language), strict=True
        ):
            page = premise.source.page
            if scores.entails > 0.6:
                reading = Reading(page, "supports", premise.quotes, scores.entails, "The source says the same.")
            elif scores.contradicts > 0.9 and premise.coverage > 0.6:
                reading = Reading(page, "refutes", premise.quotes, scores.contradicts, "The source says otherwise.")
            else:
                reading = Reading(page, "context", premise.quotes, 0.6, "The source does not settle it.")
            readings.setdefault(page.source_id, reading)
        return list(readings.values())
