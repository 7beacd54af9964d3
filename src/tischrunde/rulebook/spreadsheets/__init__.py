"""Rule tables as spreadsheets: out as CSV or a workbook, and in again as house rules."""
