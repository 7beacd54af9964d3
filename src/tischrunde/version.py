"""The version, as in pyproject.toml. The starters install no package that could tell it."""

VERSION = "0.1.0"
