"""Countdown posts and the timer, from rows in the database."""
