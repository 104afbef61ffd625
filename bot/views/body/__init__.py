"""The picture of the body on a character sheet."""
