"""Alembic migrations, which the bot runs at start-up."""
