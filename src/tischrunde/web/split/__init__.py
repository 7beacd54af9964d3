"""The split party: sending figures away, following those who flee, and the spotlight."""
