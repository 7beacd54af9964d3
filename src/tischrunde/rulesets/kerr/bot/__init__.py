"""KERR's bot."""
