import pytest

from factaudit.report import Document, Page
from factaudit.review.causes import find_causal_overreach
from factaudit.text.prose import prose_of

CAVEAT = (
    "In a survey of 900 pupils, those who ate breakfast had higher marks. "
    "The authors warn that their data cannot establish causation."
)
LINK = "A study of night workers found that short naps were linked to lower blood pressure."
TRIAL = "In a randomised trial, night workers who took short naps had lower blood pressure."
GERMAN = (
    "Wer täglich Nüsse isst, hat seltener einen Herzinfarkt, ergab eine Studie. "
    "Einen ursächlichen Zusammenhang können die Daten nicht belegen."
)
CHINESE = "一项调查发现，经常午睡的学生近视比例较低。作者表示，结果不能说明因果关系。"


def overreaches(text, language, *sources):
    prose = prose_of(Document(text=text, language=language))
    return bool(find_causal_overreach(prose, [], [Page(text=source) for source in sources]))


@pytest.mark.parametrize(
    ("text", "language", "sources"),
    [
        ("Eating breakfast leads to higher marks.", "en", [CAVEAT]),
        ("Scientists have shown that breakfast boosts pupils' marks.", "en", [CAVEAT]),
        ("Higher marks are caused by breakfast.", "en", [CAVEAT]),
        ("Pupils get higher marks because they eat breakfast.", "en", [CAVEAT]),
        ("Breakfast directly raised marks, the survey proves.", "en", [CAVEAT]),
        ("Short naps lower blood pressure.", "en", [LINK]),
        ("Napping cuts your risk of high blood pressure.", "en", [LINK]),
        (f"Breakfast improves marks. {CAVEAT}", "en", []),
        ("Nüsse schützen vor einem Herzinfarkt.", "de", [GERMAN]),
        ("Die Studie beweist, dass Nüsse einen Herzinfarkt verhindern.", "de", [GERMAN]),
        ("调查证实，午睡可以预防近视。", "zh", [CHINESE]),
        ("午睡使学生的近视减少。", "zh", [CHINESE]),
    ],
)
def test_a_correlation_sold_as_a_cause(text, language, sources):
    assert overreaches(text, language, *sources)


@pytest.mark.parametrize(
    ("text", "language", "sources"),
    [
        ("Breakfast may lead to higher marks.", "en", [CAVEAT]),
        ("Does breakfast cause higher marks?", "en", [CAVEAT]),
        ("The survey does not prove that breakfast causes higher marks.", "en", [CAVEAT]),
        ("Pupils who ate breakfast had higher marks.", "en", [CAVEAT]),
        ("The storm caused a flood in the school.", "en", [CAVEAT]),
        ("Night workers who nap have lower blood pressure.", "en", [LINK]),
        ("Naps are associated with increases in alertness and lower blood pressure.", "en", [LINK]),
        ("Short naps lower blood pressure.", "en", [LINK, TRIAL]),
        ("Short naps lower blood pressure.", "en", []),
        ("Nüsse könnten vor einem Herzinfarkt schützen.", "de", [GERMAN]),
        ("午睡与较低的近视比例相关，但不能说午睡可以预防近视。", "zh", [CHINESE]),
    ],
)
def test_careful_or_unrelated_wording(text, language, sources):
    assert not overreaches(text, language, *sources)
