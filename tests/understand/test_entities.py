import pytest

from factaudit.models import load_models
from factaudit.report import Claim, Document, Entity
from factaudit.settings import Settings
from factaudit.text.prose import prose_of
from factaudit.understand.entities import NameMap, sharpen_entities
from factaudit.understand.parse import parse

pytestmark = pytest.mark.slow

ENGLISH = (
    "Senator Daniel Crane met the National Grain Council in Chicago. Mary Holt and Peter Holt spoke for "
    "Chicago University. Mr. Crane's bill pleased the NGC."
)


@pytest.mark.parametrize(
    ("language", "text", "short", "kind", "full"),
    [
        ("en", ENGLISH, "Mr. Crane", "ORG", "Daniel Crane"),
        ("en", ENGLISH, "NGC", "ORG", "National Grain Council"),
        ("en", ENGLISH, "Holt", "PERSON", None),
        ("en", ENGLISH, "Chicago", "GPE", None),
        (
            "de",
            "Die Ärztin Katrin Albers leitet die Klinik. Frau Albers lobte das Team.",
            "Frau Albers",
            "PERSON",
            "Katrin Albers",
        ),
        ("zh", "校长王建国出席了会议。王先生发表了讲话。", "王先生", "PERSON", "王建国"),
    ],
)
def test_a_short_name_gets_the_one_full_name_that_fits(language, text, short, kind, full):
    entity = Entity(text=short, type=kind)
    NameMap(parse(prose_of(Document(text=text, language=language)), load_models(Settings()))).resolve(entity)
    assert entity.context_match == full
    assert entity.type == ("PERSON" if full == "Daniel Crane" else kind)


@pytest.mark.parametrize("with_pipeline", [False, True])
def test_the_second_stage_mends_a_pillars_names(with_pipeline):
    text = "**Daniel Crane** flew to Chicago."
    first_stage = [Entity(text="Crane", type="PRODUCT"), Entity(text="Chicago", type="GPE")]
    pillar = Claim(id="c", text="Daniel Crane flew to Chicago.", span=(0, len(text)), entities=first_stage)
    models = load_models(Settings())
    sharpen_entities(pillar, prose_of(Document(text=text)), models, models if with_pipeline else None)
    assert [(text[slice(*name.span)], name.type) for name in pillar.entities] == [
        ("Daniel Crane", "PERSON"),
        ("Chicago", "GPE"),
    ]
