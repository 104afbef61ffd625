"""/help."""

from discord import Interaction, app_commands

from bot.cogs.answer import Answer
from bot.cogs.base import TableCog
from bot.cogs.options import Topic
from bot.referee.shelf import NoTable
from bot.views.help import TOPICS, help_message


class Help(TableCog):
    @app_commands.command(name="help")
    async def show_help(self, interaction: Interaction, topic: Topic = "start") -> None:
        """How to play, and this table's rules.

        Args:
            topic: What to read about.
        """
        await self.press_help(interaction, list(TOPICS).index(topic))

    async def press_help(self, interaction: Interaction, topic: int) -> None:
        async def work(answer: Answer) -> None:
            try:
                table = (await self.desk.seat(interaction)).table
            except NoTable:
                table = None
            await answer.turn_page(help_message(table, list(TOPICS)[topic]))

        await self.desk.serve(interaction, work)
