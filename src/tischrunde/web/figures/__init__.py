"""Choosing, reading and looking after figures, under any rule set."""
