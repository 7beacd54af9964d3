"""The commands for exact odds and simulated fights."""
