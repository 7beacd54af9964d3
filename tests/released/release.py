"""Records which format this version releases: `uv run python -m tests.released.release`.

It refuses while anything is stored that the newest format has not frozen. See docs/formats.md.
"""

import tomllib

from tests.released import shapes
from tests.released.facts import HERE, RELEASES, read_json, todays_folder, write_json
from tischrunde.campaign.storage import schema

FREEZE = "uv run python -m tests.released.freeze"


def version():
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    return project["project"]["version"]


def is_released():
    """Whether a release has the newest format."""
    return schema.newest() in read_json(RELEASES).values()


def how_to_freeze():
    if is_released():
        return f"A new format is due. Append a step to STEPS in storage/schema.py and run {FREEZE}"
    return f"Format {schema.newest()} is not released yet. Run {FREEZE} --force"


def main():
    frozen = todays_folder() / "shapes.json"
    if not frozen.exists():
        raise SystemExit(how_to_freeze())
    if changes := list(shapes.differences(read_json(frozen), shapes.today(frozen.parent))):
        raise SystemExit("\n".join([*changes[:30], how_to_freeze()]))
    releases = read_json(RELEASES)
    if releases.setdefault(version(), schema.newest()) != schema.newest():
        raise SystemExit(f"{version()} is released. Raise the version in pyproject.toml first.")
    write_json(RELEASES, releases)
    print(f"{version()} releases format {schema.newest()}.")


if __name__ == "__main__":
    main()
