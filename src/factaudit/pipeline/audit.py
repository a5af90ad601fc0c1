"""`audit`: does this article's story hold?"""

from factaudit.judge.story import judge_story
from factaudit.pipeline.investigate import investigate
from factaudit.pipeline.understanding import understand
from factaudit.pipeline.work import Work


def audit(work: Work) -> None:
    understand(work)
    investigate(work)
    judge_story(work.report)
