import json
import shlex
import shutil
from pathlib import Path

import pytest

from tischrunde.cli import run
from tischrunde.cli.dispatch import COMMANDS

ROOT = Path(__file__).parents[2]
NEED_A_DATA_FOLDER = ("serve", "report", "export", "import")


@pytest.fixture
def output(capsys, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)  # Some examples write a file.
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")

    def output_of(*arguments):
        status = run(arguments)
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return output_of


@pytest.mark.parametrize("name", COMMANDS)
def test_every_line_of_help_is_translated(output, name):
    german, english = output(name, "-h"), output(name, "--help", "--lang", "en")
    assert german == output(name, "--help", "--lang", "de")
    lines = [{tuple(line.split()) for line in page.splitlines()} for page in (german, english)]
    assert lines[0] & lines[1] == {()}


@pytest.mark.parametrize("name", COMMANDS)
def test_help_and_reference_name_every_option(output, name):
    page, reference = output(name, "-h"), (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    for parameter in COMMANDS[name].load().PARAMETERS:
        if (option := parameter.name).startswith("-"):
            assert option in page
            assert option in reference


@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize("name", [name for name in COMMANDS if name not in NEED_A_DATA_FOLDER])
def test_the_example_runs_and_its_keys_are_in_the_reference(output, name, lang):
    example = output(name, "-h", "--lang", lang).splitlines()[-1].partition(": tischrunde ")[2]
    keys = json.loads(output(*shlex.split(example), "--json"))
    reference = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert keys
    assert [key for key in keys if f"`{key}`" not in reference] == []


@pytest.mark.parametrize("file", ["examples/gropp.toml", "examples/alrik.toml"])
def test_the_example_files_load_without_warnings(output, file):
    plain = json.loads(output("sheet", file, "--json"))
    house = json.loads(
        output("sheet", file, "--json", "--house-rules", "examples/house-rules.toml")
    )
    assert plain["warnings"] == house["warnings"] == []
    assert house["adj_dx"] == plain["adj_dx"] + 1
