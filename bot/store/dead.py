"""The dead, fetched a few at a time so that a long graveyard slows nothing."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, UnaryExpression, select

from bot.store import codec
from bot.store.database import Database
from bot.store.schema import BURIED, characters
from rules.character import Character

FEW = 50


class Dead:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def called(self, table_id: int, key: str) -> list[Character]:
        return await self._find(table_id, characters.c.key == key)

    async def with_part_of_name(self, table_id: int, key: str) -> list[Character]:
        return await self._find(table_id, characters.c.key.contains(key, autoescape=True))

    async def numbered(self, table_id: int, key: str) -> list[Character]:
        """The latest whose names are `key` and a number."""
        return await self._find(table_id, characters.c.key >= f"{key} 0", characters.c.key < f"{key} :")

    async def with_ids(self, table_id: int, ids: Collection[int]) -> list[Character]:
        return await self._find(table_id, characters.c.id.in_(ids), limit=None) if ids else []

    async def owned_by(self, table_id: int, member: int) -> list[Character]:
        return await self._graves(table_id, characters.c.owner == member, limit=1)

    async def graves(self, table_id: int, skip: int, limit: int) -> list[Character]:
        return await self._graves(table_id, skip=skip, limit=limit)

    async def everyone(self, table_id: int) -> list[Character]:
        return await self._find(table_id, limit=None)

    async def _graves(self, table_id: int, *where: ColumnElement[bool], limit: int, skip: int = 0) -> list[Character]:
        first = characters.c.died.desc()
        return await self._find(table_id, characters.c.fate == BURIED, *where, first=(first,), skip=skip, limit=limit)

    async def _find(
        self,
        table_id: int,
        *where: ColumnElement[bool],
        first: tuple[UnaryExpression[int], ...] = (),
        skip: int = 0,
        limit: int | None = FEW,
    ) -> list[Character]:
        query = (
            select(characters.c.version, characters.c.body)
            .where(characters.c.table_id == table_id, characters.c.died.is_not(None), *where)
            .order_by(*first, characters.c.id.desc())
            .offset(skip)
            .limit(limit)
        )
        return [codec.read(Character, *row) for row in await self._database.rows(query)]
