"""Rule tables: their rows, their three layers, and changes to them."""
