"""Whatever a release stored must open whole, and whatever it offered must still be there."""

import json
import shutil
from pathlib import Path

import discord
import pytest

from bot.store.backup import restore
from bot.store.engines import database_url
from bot.views.history import NEWEST
from bot.views.result import private_result, public_result
from bot.views.why import why_message
from rules.durations import DAY
from tests.club import open_club
from tests.fixtures.make import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("fixtures/*/notes.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def notes(release):
    return json.loads((release / "notes.json").read_bytes())


def holds(new, old):
    """Later versions may add fields, but must keep every old one."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(holds, new, old))
    return new == old


async def return_to(club, release):
    assert club.channel.id == notes(release)["channels"][""], "SimCord's ids have changed"
    # Interactions' ids come from the clock, and must not be those in the old journal.
    await club.wait(DAY)


async def test_nothing_offered_has_gone(release, sqlite_url):
    async with open_club(sqlite_url) as club:
        assert set(notes(release)["surface"]) - set(await surface(club)) == set()


async def test_its_database_opens_and_all_of_its_history_can_be_read_and_undone(release, tmp_path):
    shutil.copyfile(release / "sawbones.db", tmp_path / "old.db")
    async with open_club(f"sqlite:///{tmp_path / 'old.db'}") as club:
        await return_to(club, release)
        assert holds(await club.export(), json.loads((release / "export.json").read_bytes()))

        for channel_id in notes(release)["channels"].values():
            game = await club.bot.store.games.load(channel_id)
            entries = await club.bot.store.journal.beyond(game.id, NEWEST, None, older=True, limit=1000)
            assert len(entries) == game.revision > 0
            for entry in entries:
                for message in (
                    public_result(entry, game),
                    private_result(entry, game),
                    why_message(entry, 0, gm=True),
                ):
                    assert message.embeds[0].title

        while not (said := await club.send("gm /undo")).is_refusal:
            assert "Undone" in said.text
        assert "nothing to undo" in said.text
        export = await club.export()
        assert (export["characters"], export["clock"], export.get("injury_table")) == ([], 0, None)


async def test_its_backup_restores_and_its_buttons_work(release, url):
    await restore(database_url(url), release / "sawbones.db")
    async with open_club(url) as club:
        await return_to(club, release)
        before = await club.character("Zoë O’Hara")
        view = discord.ui.View(timeout=None)
        for label, custom_id in notes(release)["buttons"].items():
            view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
        view.stop()
        old_message = await club.bot.get_channel(club.channel.id).send("An old hit", view=view)
        assert "1 damage" in (await club.press("gm", old_message, "Why?")).text
        assert "Undone" in (await club.press("gm", old_message, "Undo")).text
        after = await club.character("Zoë O’Hara")
        assert after["flesh"] + after["grit"] == before["flesh"] + before["grit"] + 1


async def test_its_export_imports_whole(release, sqlite_url):
    async with open_club(sqlite_url) as club:
        await club.do("gm /table open system:luck-wounds")
        data = (release / "export.json").read_bytes()
        await club.do("gm /table import", file=("table.json", data))
        assert holds(await club.export(), json.loads(data))


async def test_its_injury_table_uploads(release, sqlite_url):
    async with open_club(sqlite_url) as club:
        await club.do("gm /table open")
        await club.do("gm /table injuries", file=("injuries.toml", (release / "injuries.toml").read_bytes()))
        wanted = json.loads((release / "export.json").read_bytes())["injury_table"]
        assert holds((await club.export())["injury_table"], wanted)
