"""Rule tables as spreadsheets: out as CSV, and in again as house rules."""
