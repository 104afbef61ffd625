"""Turns a view's message into discord.py's arguments, and routes presses of its buttons."""

import io
import re
from typing import Any, Self

import discord

from bot.views.message import Button, Message

_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}
PRESSED = "sawbones_press"


class AnyButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"sb(?::[a-z]+)(?::-?\d{1,19})*"):
    """Every button of ours. All that it means is in its id, so it works after a restart."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(discord.ui.Button(custom_id=match[0]))

    async def callback(self, interaction: discord.Interaction) -> None:
        interaction.client.dispatch(PRESSED, interaction, self.custom_id)


def arguments(message: Message) -> dict[str, Any]:
    found: dict[str, Any] = {"content": message.content or None, "embeds": list(message.embeds)}
    if message.rows:
        found["view"] = _Rows(message.rows)
    if message.file:
        name, data, description = message.file
        found["file"] = discord.File(io.BytesIO(data), name, description=description)
    if message.pings:
        found["allowed_mentions"] = discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(each) for each in {ping.mention for ping in message.pings if not ping.is_role}],
            roles=[discord.Object(each) for each in {ping.mention for ping in message.pings if ping.is_role}],
        )
    return found


def edit_arguments(message: Message) -> dict[str, Any]:
    found = {"view": None} | arguments(message)
    if "file" in found:
        found["attachments"] = [found.pop("file")]
    return found


class _Rows(discord.ui.View):
    """Only draws the buttons, since `AnyButton` takes the presses. Real items cost a tenth of a command's time."""

    def __init__(self, rows: tuple[tuple[Button, ...], ...]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # A view that is not stopped is kept for ever, and a private one takes every old button with it when it expires.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {"type": discord.ComponentType.action_row.value, "components": [_component(button) for button in row]}
            for row in self._rows
        ]


def _component(button: Button) -> dict[str, Any]:
    return {
        "type": discord.ComponentType.button.value,
        "style": _STYLES[button.style].value,
        "label": button.label,
        "custom_id": button.custom_id,
        "disabled": button.disabled,
    }
