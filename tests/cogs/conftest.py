import pytest

from tests.club import open_club
from tests.cogs.inn import Inn, gather


@pytest.fixture
async def inn(sqlite_url):
    """The bot on SQLite alone, for what does not depend on the database."""
    async with open_club(sqlite_url, kind=Inn) as inn:
        yield inn


@pytest.fixture
async def table(inn):
    """Flesh & Grit, with Ada and Bram."""
    return await gather(inn)


@pytest.fixture
async def stored(url):
    """The same table, on each database."""
    async with open_club(url, kind=Inn) as inn:
        yield await gather(inn)
