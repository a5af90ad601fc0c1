from pathlib import Path

import pytest

from factaudit import Settings
from factaudit.errors import SettingsError


def test_option_beats_variable_beats_env_file_beats_settings_file(monkeypatch):
    assert Settings().timeout == 15
    Path("factaudit.toml").write_text("timeout = 1")
    assert Settings().timeout == 1
    Path(".env").write_text("FACTAUDIT_TIMEOUT=2\nSOMETHING_ELSE=1")
    assert Settings().timeout == 2
    monkeypatch.setenv("FACTAUDIT_TIMEOUT", "3")
    assert Settings().timeout == 3
    assert Settings(timeout=4).timeout == 4


def test_keys_and_urls_keep_their_usual_names(monkeypatch):
    Path(".env").write_text("TAVILY_API_KEY=from-the-file-123\nFACTAUDIT_DOI_URL=http://127.0.0.1:1/")
    monkeypatch.setenv("FACTAUDIT_SOURCES", "tavily, wikipedia")
    settings = Settings()
    assert settings.key("TAVILY_API_KEY") == "from-the-file-123"
    assert settings.url("doi", "unused") == "http://127.0.0.1:1"
    assert settings.sources == ["tavily", "wikipedia"]
    assert "from-the-file" not in repr(settings) + settings.redact("Refused from-the-file-123")


@pytest.mark.parametrize("line", ['tavily_url = "http://127.0.0.1:1"', 'urls = {tavily = "http://127.0.0.1:1"}'])
def test_a_found_file_cannot_say_where_keys_are_sent(line):
    Path("factaudit.toml").write_text(line)
    with pytest.raises(SettingsError, match="--config"):
        Settings()
    assert Settings(config="factaudit.toml").urls == {"tavily": "http://127.0.0.1:1"}


def test_the_page_of_a_claimreview_is_no_service(monkeypatch):
    Path("factaudit.toml").write_text('claimreview_url = "https://isles.example/a"')
    assert Settings().claimreview_url == "https://isles.example/a"
    monkeypatch.setenv("FACTAUDIT_CLAIMREVIEW_URL", "https://isles.example/b")
    assert (Settings().claimreview_url, Settings().urls) == ("https://isles.example/b", {})
    with pytest.raises(SettingsError, match="claimreview_url"):
        Settings(claimreview_url="isles.example")


@pytest.mark.parametrize(
    ("content", "message"),
    [("timout = 3", "Unknown setting `timout`"), ("timeout = -1", "`timeout`"), ("timeout = ", "Mend the file")],
)
def test_a_bad_setting_is_named(content, message):
    Path("factaudit.toml").write_text(content)
    with pytest.raises(SettingsError, match=message):
        Settings()
