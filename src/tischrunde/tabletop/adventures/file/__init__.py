"""The adventure file: its keys, its reader and its writer. See docs/adventure-files.md."""
