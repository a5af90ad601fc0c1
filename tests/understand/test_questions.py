import pytest

from factaudit import Settings
from factaudit.models import load_models
from factaudit.understand.negation import positive_form
from factaudit.understand.questions import as_statement, is_open_question

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("language", "question", "statement"),
    [
        ("en", "Did the county sell the old depot?", "The county sold the old depot."),
        ("en", "Didn't the club sign Ana Ruiz in 2020?", "The club signed Ana Ruiz in 2020."),
        ("en", "Does drinking coffee increase the risk of stroke?", "Drinking coffee increases the risk of stroke."),
        ("en", "does the late train stop at the zoo", "The late train stops at the zoo."),
        ("en", "did thefts in Kelby fall in 2024", "Thefts in Kelby fell in 2024."),
        ("en", "Will the ferry fare rise next year?", "The ferry fare will rise next year."),
        ("en", "Is there a station in Kelby?", "There is a station in Kelby."),
        ("en", "Was the man who stole the painting arrested?", "The man who stole the painting was arrested."),
        ("en", "Have house prices in Kelby doubled?", "House prices in Kelby have doubled."),
        ("en", "Is it true that bats can see?", "Bats can see."),
        ("en", "The mill closed in 1990, didn't it?", "The mill closed in 1990."),
        ("en", "Can you confirm that the mill closed in 1990?", "The mill closed in 1990."),
        ("en", "Will Hart won the race.", "Will Hart won the race."),
        ("de", "Hat die Stadt das Freibad verkauft?", "Die Stadt hat das Freibad verkauft."),
        ("de", "Schützt der Verzehr von Nüssen das Herz?", "Der Verzehr von Nüssen schützt das Herz."),
        ("de", "Stimmt es, dass die Schule eine Turnhalle hat?", "Die Schule hat eine Turnhalle."),
        ("de", "Die Fähre fährt sonntags, oder?", "Die Fähre fährt sonntags."),
        ("zh", "这座桥是去年建成的吗？", "这座桥是去年建成的。"),
        ("zh", "学生能不能免费乘车", "学生能免费乘车。"),
        ("zh", "该公司是否收购了那家工厂？", "该公司收购了那家工厂。"),
        ("zh", "王立是不是这所学校的校长？", "王立是这所学校的校长。"),
    ],
)
def test_a_question_becomes_its_statement(language, question, statement):
    assert not is_open_question(question, language)
    assert as_statement(question, language, load_models(Settings())) == statement


@pytest.mark.parametrize(
    ("language", "question"),
    [
        ("en", "Who built the dam?"),
        ("en", "how many people live here"),
        ("de", "Wann fährt der Bus?"),
        ("zh", "校长是谁？"),
    ],
)
def test_open_questions(language, question):
    assert is_open_question(question, language)


@pytest.mark.parametrize(
    ("language", "negated", "positive"),
    [
        ("en", "The county didn't sell the depot.", "The county sold the depot."),
        ("en", "Dogs cannot enter the park.", "Dogs can enter the park."),
        ("en", "The school has no pool.", "The school has a pool."),
        ("en", "It is not true that bats can see.", "Bats can see."),
        ("en", "Not all members voted.", None),
        ("en", "The man who did not vote has resigned.", None),
        ("en", "The county sold the depot.", None),
        ("de", "Die Schule hat keine Turnhalle.", "Die Schule hat eine Turnhalle."),
        ("zh", "学生不能免费乘车。", "学生能免费乘车。"),
    ],
)
def test_only_a_plain_negation_has_a_positive_form(language, negated, positive):
    assert positive_form(negated, language, load_models(Settings())) == positive
