import pytest

from tischrunde.i18n.file_names import file_name


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Die Furt: Teil 2/3", "Die-Furt-Teil-2-3.zip"),
        ("../..", "tischrunde.zip"),
        ("Con", "tischrunde-Con.zip"),
        ("Conan", "Conan.zip"),
    ],
)
def test_a_name_is_safe_on_every_system(words, name):
    assert file_name(words, "zip") == name
