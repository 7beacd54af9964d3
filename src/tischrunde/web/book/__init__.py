"""The rule book in the browser."""
