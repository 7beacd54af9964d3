"""Bots that play figures in a running campaign."""
