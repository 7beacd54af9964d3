"""The commands that serve, export and import campaigns."""
