"""The bot in a browser, with no token."""
