"""What pyproject.toml and uv.lock promise to someone who installs the program."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import canonicalize_name, parse_wheel_filename

from tischrunde.campaign.pictures import uploads
from tischrunde.cli import run
from tischrunde.i18n import Refusal
from tischrunde.tabletop.map.pictures import SCENE
from tischrunde.version import VERSION

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LOCKED = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
DECLARED = [Requirement(line) for line in PROJECT["dependencies"]]
PYTHONS = [minor for minor in range(30) if f"3.{minor}" in SpecifierSet(PROJECT["requires-python"])]
GLIBC = ("manylinux2014", "manylinux_2_17", "manylinux_2_28")
SYSTEMS = {
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "Windows on ARM": ("win32", "ARM64", ["win_arm64"]),
    "Windows on ARM, emulating": ("win32", "ARM64", ["win_amd64"]),
    "macOS 11 on Intel": ("darwin", "x86_64", list(mac_platforms((11, 0), "x86_64"))),
    "macOS 11 on ARM": ("darwin", "arm64", list(mac_platforms((11, 0), "arm64"))),
    "Linux": ("linux", "x86_64", [f"{glibc}_x86_64" for glibc in GLIBC]),
    "Linux on ARM": ("linux", "aarch64", [f"{glibc}_aarch64" for glibc in GLIBC]),
}


def imported_modules():
    for file in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def needed(environment, extras):
    """The locked packages that the program needs, without the test tools."""
    (project,) = (package for package in LOCKED if package["name"] == "tischrunde")
    found, waiting = {}, [(project, extras)]
    while waiting:
        package, extras = waiting.pop()
        optional = package.get("optional-dependencies", {})
        for link in package.get("dependencies", []) + [o for e in extras for o in optional[e]]:
            if "marker" not in link or Marker(link["marker"]).evaluate(environment):
                versions = (p for p in LOCKED if p["name"] == link["name"])
                (match,) = (p for p in versions if link.get("version") in (None, p["version"]))
                found[link["name"]] = match
                waiting.append((match, link.get("extra", [])))
    return found


def test_every_library_that_is_imported_is_declared():
    libraries = {name.partition(".")[0] for name in imported_modules()}
    libraries -= {*sys.stdlib_module_names, "tischrunde"}
    declared, providers = {canonicalize_name(r.name) for r in DECLARED}, packages_distributions()
    assert "starlette" in libraries
    assert [n for n in libraries if declared.isdisjoint(map(canonicalize_name, providers[n]))] == []


def test_every_library_has_a_lower_bound():
    assert [r.name for r in DECLARED if ">=" not in {s.operator for s in r.specifier}] == []


def test_the_version_is_known_without_an_installed_package():
    assert PROJECT["version"] == VERSION
    assert "importlib.metadata" not in set(imported_modules())


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("minor", PYTHONS)
def test_nothing_has_to_be_compiled(system, minor):
    platform, machine, platforms = SYSTEMS[system]
    environment = {
        "sys_platform": platform,
        "platform_machine": machine,
        "python_full_version": f"3.{minor}.9",
    }
    packages = needed(environment, ["x64"] if platforms == ["win_amd64"] else [])
    usable = {
        *cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *compatible_tags((3, minor), f"cp3{minor}", platforms),
    }

    def has_wheel(package):
        names = (wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", []))
        return any(usable & parse_wheel_filename(name)[3] for name in names)

    native_arm = system == "Windows on ARM"
    # Without a compiler, PyYAML installs its plain Python.
    expected = ["pyyaml"] if native_arm and minor == 11 else []
    assert [name for name, package in packages.items() if not has_wheel(package)] == expected
    assert {"typst" in packages, "pi-heif" in packages} == {not native_arm}


def test_without_typst_a_pdf_is_refused_plainly(monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert run(["print", "turn", "--out", str(tmp_path / "turn.pdf"), "--lang", "en"]) == 2
    assert "cannot make PDFs. Start with Tischrunde.cmd" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_without_pi_heif_a_photo_is_refused_plainly(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    photo = (ROOT / "tests/campaign/pictures/red-over-blue.heic").read_bytes()
    with pytest.raises(Refusal, match="Use a JPEG"):
        uploads.prepare(photo, SCENE)


def test_the_windows_starter_reads_the_same_in_every_code_page_and_has_its_line_ends():
    starter = (ROOT / "Tischrunde.cmd").read_bytes()
    assert starter.isascii()
    assert not re.search(rb"(?<!\r)\n", starter)
    assert f"cpython-{PROJECT['requires-python']}-windows-x86_64".encode() in starter
