"""The rules tab, and the editor of house rules."""
