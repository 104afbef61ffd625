"""Drafts the next migration from what has changed in bot/store/schema.py.

Usage: python -m migrations "Add notes to characters"
"""

import sys

from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from bot.store.migrate import alembic_config


def draft(message: str) -> str:
    """Compares the models with a throwaway database, and returns the new revision."""
    config = alembic_config()
    revision = f"{int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1:04}"
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        command.revision(config, message, autogenerate=True, rev_id=revision)
    engine.dispose()
    return revision


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    print(f'Check the draft, and set REVISION = "{draft(sys.argv[1])}" in bot/store/schema.py.')
