import pytest

from factaudit.llm import open_llm
from factaudit.run import Run
from factaudit.settings import Settings


@pytest.fixture
def llm_with(tmp_path):
    """Opens a language model that has a prompt `colour` with the slot `text`."""
    (tmp_path / "colour.md").write_text("Which colour is named here?\n\n{{text}}")
    return lambda **options: open_llm(Run(Settings(prompts=tmp_path, **options)))
