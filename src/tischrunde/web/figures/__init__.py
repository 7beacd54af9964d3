"""The Figures tab, and choosing and approving characters, under any rule set."""
