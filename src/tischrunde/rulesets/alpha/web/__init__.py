"""The screens of the Alpha test rules."""
