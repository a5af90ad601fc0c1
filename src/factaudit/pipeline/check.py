"""`check`: may this draft be published?"""

from factaudit.judge.gate import decide
from factaudit.pipeline.investigate import investigate
from factaudit.pipeline.understanding import understand
from factaudit.pipeline.work import Work


def check(work: Work) -> None:
    understand(work)
    investigate(work)
    decide(work.report, work.settings.fail_on)
