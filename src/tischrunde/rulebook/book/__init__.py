"""The rule book: articles, questions to the authors, and its search."""
