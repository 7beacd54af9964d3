"""The television: a shared screen that shows no secrets."""
