"""The parts from which each rule set makes its builder, its sheet and its bestiary."""

from pathlib import Path

STYLE = Path(__file__).with_name("sheet.css")
