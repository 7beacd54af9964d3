"""The adventure file, which docs/adventures.md describes: its keys, its reader and its writer."""
