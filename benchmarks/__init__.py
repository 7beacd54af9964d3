"""Speed, memory and the strength of the bots. Run `uv run python -m benchmarks`."""
