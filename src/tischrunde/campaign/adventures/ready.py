"""The adventures that a rule set ships in the folder `adventures` of its package."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from tischrunde.campaign.adventures.package import INDEX, Package
from tischrunde.engine import RuleSet
from tischrunde.i18n.listing import without_litter


def ready_adventures(ruleset: RuleSet[Any]) -> dict[str, Package]:
    """By name. Each is a TOML file, or a folder with `adventure.toml` and its pictures."""
    return _adventures_in(Path(str(files(ruleset.package) / "adventures")))


@cache
def _adventures_in(folder: Path) -> dict[str, Package]:
    paths = (*folder.glob("*.toml"), *(index.parent for index in folder.glob(f"*/{INDEX}")))
    return {path.stem: Package.at(path) for path in without_litter(paths)}
