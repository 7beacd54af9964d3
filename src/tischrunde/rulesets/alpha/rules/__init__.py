"""Alpha's rules, with a folder for each topic of the text."""
