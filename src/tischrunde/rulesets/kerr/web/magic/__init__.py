"""Magic on KERR's character sheet."""
