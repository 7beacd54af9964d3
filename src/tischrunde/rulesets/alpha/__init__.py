"""The Alpha test rules: old-school, with dice-pool saves and phased rounds."""
