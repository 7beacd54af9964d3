"""KERR's character builder."""
