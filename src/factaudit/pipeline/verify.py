"""`verify`: is this claim, or question, true?"""

from factaudit.judge.truth import judge_truth
from factaudit.pipeline.investigate import investigate
from factaudit.pipeline.work import Work
from factaudit.understand.claims import extract_claims
from factaudit.understand.pillars import rank_claims


def verify(work: Work) -> None:
    with work.run.stage("understand"):
        work.report.claims = extract_claims(work.parsed, every_sentence=True)
        rank_claims(work.report.claims, work.document)
    investigate(work, work.report.claims)
    judge_truth(work.report)
