import discord

from bot.views.message import Button, Message
from bot.wire import arguments


async def test_buttons_are_sent_as_discord_py_would_send_them():
    rows = (
        (Button("Again", "again", (7,), "main"), Button("Undo", "undo", (7,))),
        (Button("Back", "log", (), "danger", True),),
    )
    theirs = discord.ui.View()
    theirs.add_item(discord.ui.Button(label="Again", custom_id="sb:again:7", style=discord.ButtonStyle.primary))
    theirs.add_item(discord.ui.Button(label="Undo", custom_id="sb:undo:7"))
    theirs.add_item(
        discord.ui.Button(label="Back", custom_id="sb:log", style=discord.ButtonStyle.danger, disabled=True, row=1)
    )
    ours = arguments(Message(rows=rows))["view"]
    assert ours.to_components() == theirs.to_components()
    assert ours.is_finished()
