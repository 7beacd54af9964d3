"""A journey in WebKit and in Firefox, the engines that the tests in `browser` do not use."""
