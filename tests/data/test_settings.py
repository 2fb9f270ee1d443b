from pathlib import Path

from platformdirs import user_data_path

from data.settings import get_settings

VARIABLES = ("CUTOFFS_HOME", "CUTOFFS_WELLS", "CUTOFFS_KEY", "CUTOFFS_DATABASE")


def test_empty_variables_give_the_defaults(monkeypatch):
    for variable in VARIABLES:
        monkeypatch.setenv(variable, "")
    settings = get_settings()
    assert settings.home_directory == user_data_path("cutoffs", appauthor=False)
    assert settings.wells_directory == settings.home_directory / "force2020"
    assert (settings.owner_key, settings.database_url) == (None, None)


def test_variables_are_read_on_each_call(monkeypatch):
    get_settings()
    for variable, value in zip(VARIABLES, ("~/a", "~/b", "key", "sqlite://"), strict=True):
        monkeypatch.setenv(variable, value)
    assert dict(get_settings()) == {
        "home_directory": Path.home() / "a",
        "wells_directory": Path.home() / "b",
        "owner_key": "key",
        "database_url": "sqlite://",
    }


def test_repr_omits_the_owner_key_and_database_url(monkeypatch):
    monkeypatch.setenv("CUTOFFS_KEY", "example-secret")
    monkeypatch.setenv("CUTOFFS_DATABASE", "sqlite:///example-secret")
    assert "example-secret" not in repr(get_settings())
