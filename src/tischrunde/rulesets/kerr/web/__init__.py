"""The screens that only KERR has: its builder, its sheet and its bestiary."""
