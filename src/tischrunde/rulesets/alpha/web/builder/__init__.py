"""Alpha's character builder."""
