"""KERR on paper."""
