import pytest

from factaudit.llm_verifier.expressions import work_out
from factaudit.llm_verifier.reply import Unproven
from factaudit.text.figures import find_figures


@pytest.mark.parametrize(
    ("written", "claimed", "working"),
    [
        ("(412 - 380) / 380", "8.4%", "(412 - 380) / 380 = 8.4%"),
        ("(412 − 380) ÷ 380 × 100 = 99", "about 8%", "(412 - 380) / 380 * 100 = 8.4%"),
        ("4.2 - 1.5", "$2.7 million", "4.2 - 1.5 = 2.7"),
        ("1,500,000 / 12", "125,000", "1500000 / 12 = 125,000"),
    ],
)
def test_code_does_the_sum(written, claimed, working):
    result, (figure,) = work_out(written, [412, 380, 4.2e6, 1.5e6]), find_figures(claimed, "en")
    assert result.as_in(figure) and result.working(figure) == working


@pytest.mark.parametrize(
    "written",
    ["412 - 381", "1 + 1", "412 + 7 + 12", "412 / (380 - 380)", "412 ** 380", "len('412')", "412 +", "(" * 999],
)
def test_a_sum_is_refused_unless_it_is_plain_and_from_the_quotes(written):
    with pytest.raises(Unproven):
        work_out(written, [412, 380])
