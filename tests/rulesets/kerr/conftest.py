import pytest

from tischrunde.rulesets.kerr.tables import load_tables


@pytest.fixture
def house(tmp_path):
    """Loads the tables under the house rules in a text."""

    def load(text):
        path = tmp_path / "house.toml"
        path.write_text(f'rules = "kerr"\n{text}', encoding="utf-8")
        return load_tables(path)

    return load
