"""Runs the examples in the README and the docs: command lines, Python and TOML."""

import doctest
import re
import shlex
import shutil
import tomllib
from contextlib import closing
from importlib import import_module
from pathlib import Path
from textwrap import dedent

import pytest

import tischrunde
from tischrunde.campaign import Library
from tischrunde.cli import run
from tischrunde.cli.dispatch import COMMANDS
from tischrunde.cli.parser import parse
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
}
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
LINE = re.compile(
    r"^ *(?:uv run )?tischrunde\b(.*)$|`(?:uv run )?tischrunde ([^`]+)`", re.MULTILINE
)
PLACEHOLDER = re.compile(r"\b(COMMAND|FILE|DIR|NAME|URL)\b|…")
RUN_ELSEWHERE = {"docs/api.md": "by tests/web/test_api.py"}
FEW_FIGHTS = ("--fights", "8", "--jobs", "1")


def blocks(language):
    return [
        pytest.param(dedent(text), id=page)
        for page, whole in PAGES.items()
        for marked, text in BLOCK.findall(whole)
        if marked == language and not (language == "python" and page in RUN_ELSEWHERE)
    ]


def command_lines():
    """By page and in order, without those that an earlier page or a command's help has."""
    modules = (import_module(f"tischrunde.cli.{entry.module}") for entry in COMMANDS.values())
    seen = {tuple(shlex.split(module.EXAMPLE.template)[1:]) for module in modules}
    # The test of the help leaves these out.
    seen = {words for words in seen if words[0] not in ("serve", "export", "import")}
    for page, text in PAGES.items():
        lines = ("".join(found) for found in LINE.findall(text))
        typed = (shlex.split(line, comments=True) for line in lines if not PLACEHOLDER.search(line))
        if fresh := [words for words in dict.fromkeys(map(tuple, typed)) if words not in seen]:
            seen.update(fresh)
            yield pytest.param(fresh, id=page)


@pytest.fixture(autouse=True)
def _a_users_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    monkeypatch.setattr(
        "tischrunde.cli.campaigns.data_folder.user_data_path", lambda *_, **__: Path("data")
    )


@pytest.mark.parametrize("lines", list(command_lines()))
def test_command_lines(lines, capsys):
    for words in lines:
        name = words[0] if words and not words[0].startswith("-") else "serve"
        if name == "serve" and "--help" not in words:
            # Only read, since it would listen on the network and never return.
            options = [word for word in words if word != name]
            parse(COMMANDS[name].load().PARAMETERS, options)
            continue
        if name == "export" and not Path("data").exists():
            with closing(Library(Path("data"))) as library:
                kerr = ruleset_named("kerr")
                _name, events = kerr.skirmish(kerr.load_tables())
                library.create(kerr, Name("The Long Road", "The Long Road"), events)
        plays = name in ("simulate", "compare", "sweep") and "--replay" not in words
        cheap = FEW_FIGHTS if plays else ()
        status = run([*words, *cheap])
        out, err = capsys.readouterr()
        assert (words, status, err) == (words, 0, "")
        assert out


@pytest.mark.parametrize("session", blocks("console"))
def test_transcripts_show_what_is_printed(session, capsys):
    for typed, shown in re.findall(r"^\$ tischrunde (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE):
        assert run(shlex.split(typed)) == 0
        assert capsys.readouterr().out.split() == shown.split()


@pytest.mark.parametrize("source", blocks("python"))
def test_scripts(source, capsys):
    exec(source, {"__name__": "__main__"})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if "```pycon" in text])
def test_sessions(page):
    typed = "\n".join(text for marked, text in BLOCK.findall(PAGES[page]) if marked == "pycon")
    session = doctest.DocTestParser().get_doctest(typed, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(session)
    assert tried and not failed


@pytest.mark.parametrize("text", blocks("toml"))
def test_files(text):
    """Each block is a whole file: an adventure, a scenario, a character or house rules."""
    keys = {key.casefold() for key in tomllib.loads(text)}
    (file := Path("examples/shown.toml")).write_text(text, encoding="utf-8")
    if "scenes" in keys:
        assert run(["adventure", str(file)]) == 0
    elif keys & {"sides", "seiten"}:
        assert tischrunde.read_scenario(file).sides
    elif "name" in keys:
        assert tischrunde.read_character(file).sheet["warnings"] == []
    else:
        rules = tischrunde.load_rules(file)
        assert rules != tischrunde.load_rules(rules.id)
