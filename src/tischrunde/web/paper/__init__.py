"""Asking for PDFs in the browser."""
