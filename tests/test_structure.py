"""The shape of the source tree. `lint-imports` holds its layers."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import tischrunde

SOURCE = Path(tischrunde.__file__).parent
MAX_MODULES = 22


def test_there_is_no_import_circle():
    """Imports inside functions and under `TYPE_CHECKING` count too."""
    graph = grimp.build_graph("tischrunde", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(list(SOURCE.rglob("*.py")))


def test_no_folder_has_more_modules_than_a_reader_takes_in():
    folders = (file.parent for file in SOURCE.rglob("__init__.py"))
    assert [folder for folder in folders if len(list(folder.glob("*.py"))) > MAX_MODULES] == []


def test_every_module_of_rules_names_its_heading_in_the_rule_text():
    modules = [m for m in SOURCE.glob("rulesets/*/rules/**/*.py") if m.name != "__init__.py"]
    docstrings = {m: ast.get_docstring(ast.parse(m.read_text(encoding="utf-8"))) for m in modules}
    assert docstrings
    assert [module for module, text in docstrings.items() if "§ " not in (text or "")] == []


def test_no_style_makes_the_browser_restyle_the_whole_page_after_each_change():
    """It does when a selector with `:has()` goes on to elements of any kind."""
    costly = re.compile(r":has\([^{]*\)[^{,()]*[ >~+](?:\*|:[a-z-]+) *[{,]")
    assert costly.search(".bar:has(.button) > * {")
    styles = (file.read_text(encoding="utf-8") for file in SOURCE.rglob("*.css"))
    assert [found for style in styles for found in costly.findall(style)] == []
