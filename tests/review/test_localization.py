import pytest

from factaudit.review.localization import check_localization
from factaudit.settings import Settings
from factaudit.text.edits import apply_edits
from tests.support.drafts import draft, marked


def check(text, look_up=None, **settings):
    prose = draft(text, "zh")
    findings = check_localization(prose, Settings(**settings), look_up)
    return [marked(prose, f) for f in findings], apply_edits(text, [edit for f in findings for edit in f.edits])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("University of Westmoor的Alan McBride教授研究潮汐。", ["University of Westmoor", "Alan McBride"]),
        ("会议在Geneva召开，论文发表于《Tidal Review》。", ["Geneva", "Tidal Review"]),
        ("总部位于Westmoor，发言人Okafor拒绝置评。", ["Westmoor", "Okafor"]),
        ("他用Python、GitHub和Visual Studio Code开发API，也研究Machine Learning和GPT-4。", []),
        ("世界卫生组织（World Health Organization，WHO）发布了报告（Smith and Jones, 2020）。", []),
        ("运行`Alan Bride`，或访问 https://example.org/Alan 了解详情。", []),
        ("正文。\n\n## 参考文献\n\n- Alan Bride，潮汐，Westmoor University", []),
    ],
)
def test_names_are_told_from_terms(text, names):
    assert check(text) == (names, text)


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        (
            "Alan Bride研究潮汐。Alan Bride很忙。Bride说好。",
            "艾伦·布赖德（Alan Bride）研究潮汐。艾伦·布赖德很忙。布赖德说好。",
        ),
        ("Rosa Vale（罗莎·韦尔）研究潮汐。", "罗莎·韦尔（Rosa Vale）研究潮汐。"),
        ("学者罗莎·韦尔（Rosa Vale）研究潮汐。Rosa Vale很忙。", "学者罗莎·韦尔（Rosa Vale）研究潮汐。韦尔很忙。"),
        ("罗莎·韦尔（Rosa Vale）来了。罗莎·韦尔（Rosa Vale）走了。", "罗莎·韦尔（Rosa Vale）来了。罗莎·韦尔走了。"),
        ("他住在Geneva。", "他住在日内瓦（Geneva）。"),
    ],
)
def test_a_known_name_is_mended_once_and_for_all(text, mended):
    def run(text):
        return check(
            text, lambda name, sentence: {"Geneva": "日内瓦"}.get(name), glossary={"Alan Bride": "艾伦·布赖德"}
        )

    assert run(text)[1] == mended
    assert run(mended)[0] == []


def test_exempt_terms_and_other_languages_are_left_alone():
    assert check("他加入了Blue Heron。", exempt_terms=["blue heron"])[0] == []
    assert check_localization(draft("Alan Bride studies the tides."), Settings()) == []
