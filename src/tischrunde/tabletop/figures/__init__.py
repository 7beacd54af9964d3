"""Adding, changing and removing figures."""
