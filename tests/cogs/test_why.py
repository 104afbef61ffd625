"""Why? explains every kind of action, in every system."""

import typing

import pytest

from rules import actions
from tests.club import buttons_of
from tests.cogs.inn import EVERY_SYSTEM, bleeds, gather, pools

OF_A_BLOW = {
    "flesh-grit": ("damage:4 kind:overwhelming", "setting `death`", "whole 4 damage"),
    "luck-wounds": ("damage:11 rolls:6", "setting `damage_per_wound`", "**2**. A d12 of 6✎ is the torso"),
    "showdown": ("damage:2d8 rolls:'2 6'", "setting `bleeding`", "whatever is typed"),
    "con-drain": ("damage:13", "setting `damage_per_wound`", "Con: **3**"),
    "crypts": ("damage:3 rolls:4", "setting `save_dc`", "**fails**"),
    "graze": ("damage:11 threat:heavy rolls:'14 6'", "setting `save_dc`", "-5 against 10"),
}


async def why(club, said):
    answer = await club.press("bob", public(said), "Why?")
    assert answer.is_private
    assert not answer.is_refusal
    return answer.reply.embeds[0].description


def public(said):
    return next(each for each in said.messages if not each.flags.ephemeral and "Why?" in buttons_of(each))


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_every_kind_of_action_is_explained(inn, system):
    await gather(inn, system)
    blow, *expected = OF_A_BLOW[system]
    await inn.do(f"gm /gm set target:Ada {'grit' if system == 'flesh-grit' else 'luck'}:0")
    text = await why(inn, await inn.do(f"gm /hit target:Ada {blow}"))
    assert all(words in text for words in ("†", *expected)), text

    lines = [
        *("heal target:Ada amount:d4", "gm time amount:1h", "next", "undo", "gm spawn name:Rat", "rest"),
        *(f"character create name:Cleo {pools(system, 3)}", "character edit ac:9", "character levelup"),
        *("character use character:Cleo", "character retire character:Cleo", "gm set target:Ada unconscious:false"),
        *("gm injure target:Ada part:nose kind:broken", "gm cure target:Ada", "gm kill target:Ada"),
        *("gm revive target:Ada", "gm remove target:Rat", "gm appoint member:eve", "table set setting:pvp value:on"),
        *("initiative roll", "initiative next", "initiative end"),
        *(['gm bleeding target:Ada count:"2 turns"', "medicine medic:Bram rolls:6"] if bleeds(system) else []),
    ]
    for line in lines:
        said = await inn.do(f"gm /{line}")
        text = await why(inn, said)
        assert text, line
        assert line != "rest" or "`/heal`" not in text
    if system == "flesh-grit":
        await explain_the_rest(inn, said)


async def explain_the_rest(inn, failure):
    injuries = b'version = 1\n[[band]]\nfrom = 1\neffects = ["doomed"]'
    for said in (
        await inn.press("bob", failure, "Keep trying"),
        await inn.do("gm /table import", file=("party.csv", b"name\nDov")),
        await inn.do("gm /table injuries", file=("injuries.toml", injuries)),
        doom := await inn.do("gm /table set setting:timer value:1h", "gm /hit target:Ada damage:99"),
        await inn.press("gm", inn.countdown, "Pause timer"),
    ):
        assert await why(inn, said)
    form = (await inn.press("ann", doom, "Last words")).result
    assert await why(inn, await inn.watch(inn.members["ann"].submit_modal(form, {"words": "Oh."})))
    game = await inn.bot.store.games.load(inn.channel.id)
    entries = await inn.bot.store.journal.beyond(game.id, 0, None, older=False, limit=100)
    assert {type(entry.story.action) for entry in entries} >= set(typing.get_args(actions.Action))


@pytest.mark.parametrize(
    ("system", "words"),
    [
        ("flesh-grit", "flesh, then grit"),
        ("crypts", "restores Con"),
        ("con-drain", "never Con"),
        ("graze", "no wounds"),
    ],
)
async def test_magic_is_explained_by_the_tables_own_system(inn, system, words):
    await gather(inn, system)
    text = await why(inn, await inn.do("gm /heal target:Ada amount:1"))
    assert words in text
    assert ("bleeding" in text) == bleeds(system)


async def test_a_graze_on_one_target_is_not_told_of_another(inn):
    await gather(inn, "graze")
    said = await inn.do("gm /gm set target:party luck:0", "gm /hit target:party damage:3 location:legs rolls:'20 1'")
    grazed = [line for line in (await why(inn, said)).splitlines() if "graze does only 1" in line]
    assert len(grazed) == 1
    assert "Ada" in grazed[0]
