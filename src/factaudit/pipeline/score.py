"""`score`: how is it written?"""

from factaudit.pipeline.work import Work


def score(work: Work) -> None:
    work.report.summary = f"Read {len(work.prose.sentences)} sentences."
