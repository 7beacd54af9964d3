"""The commands for the rule book, tables, sheets and PDFs."""
