"""/character."""

from discord import Interaction, Member, app_commands

from bot.cogs.base import TableCog, just
from bot.cogs.options import Gear, HitDie, Own
from bot.referee.seat import Seat
from rules.actions import Create, Edit, LevelUp, Retire, Sheet, Use

sheet_options = app_commands.describe(
    name="Up to 60 characters.",
    level="From 1 to 100.",
    hit_die="The class's hit die. d6 by default.",
    con="The Constitution score, from 3 to 30.",
    intelligence="Flesh & Grit: the Intelligence score, from 3 to 30.",
    flesh="Flesh & Grit: the maximum flesh.",
    grit="Flesh & Grit: the maximum grit.",
    hp="The maximum hit points, from a sheet that has only those.",
    luck="Luck & Wounds: the maximum luck, which is hit points.",
    ac="What an attack roll must reach.",
    medicine="The number on the sheet: in 6, or in Luck & Wounds a bonus.",
    con_save="Luck & Wounds: the save bonus, if it is not the Con modifier.",
    gear="Flesh & Grit: any of gloves, boots and helmet, or none.",
    regrows="Luck & Wounds: lost limbs grow back.",
    player="GM only: whose character it is.",
    rolls="The faces of your real dice, such as 3 5.",
)


class Characters(TableCog):
    character = app_commands.Group(name="character", description="Make and change characters.", guild_only=True)

    @character.command()
    @app_commands.rename(intelligence="int")
    @sheet_options
    async def create(
        self,
        interaction: Interaction,
        name: str,
        level: int | None = None,
        hit_die: HitDie | None = None,
        con: int | None = None,
        intelligence: int | None = None,
        flesh: int | None = None,
        grit: int | None = None,
        hp: int | None = None,
        luck: int | None = None,
        ac: int | None = None,
        medicine: int | None = None,
        con_save: int | None = None,
        gear: Gear | None = None,
        regrows: bool | None = None,
        player: Member | None = None,
        rolls: str | None = None,
    ) -> None:
        """Join the table. Type what your sheet has, and I roll the rest."""
        sheet = Sheet(
            name=name,
            level=level,
            hit_die=hit_die,
            con=con,
            intelligence=intelligence,
            flesh=flesh,
            grit=grit,
            hp=hp,
            luck=luck,
            ac=ac,
            medicine=medicine,
            con_save=con_save,
            gear=gear,
            regrows=regrows,
            player=(player or interaction.user).id,
        )
        await self.desk.play(interaction, just(Create(sheet)), rolls)

    @character.command()
    @app_commands.rename(intelligence="int")
    @sheet_options
    async def edit(
        self,
        interaction: Interaction,
        character: Own | None = None,
        name: str | None = None,
        level: int | None = None,
        hit_die: HitDie | None = None,
        con: int | None = None,
        intelligence: int | None = None,
        flesh: int | None = None,
        grit: int | None = None,
        hp: int | None = None,
        luck: int | None = None,
        ac: int | None = None,
        medicine: int | None = None,
        con_save: int | None = None,
        gear: Gear | None = None,
        regrows: bool | None = None,
        player: Member | None = None,
        rolls: str | None = None,
        ill: bool | None = None,
        burdened: bool | None = None,
        party: bool | None = None,
        hidden: bool | None = None,
        important: bool | None = None,
    ) -> None:
        """Change a sheet. GMs can edit monsters too.

        Args:
            character: Whose sheet. By default, yours.
            ill: Flesh & Grit: the ill get no grit back.
            burdened: Flesh & Grit: the burdened get no grit back.
            party: Whether they count as the party: out when absent, in for a hireling.
            hidden: GM only: players see no trace of this monster.
            important: GM only: this monster is maimed and bleeds as characters do.
        """
        sheet = Sheet(
            name=name,
            level=level,
            hit_die=hit_die,
            con=con,
            intelligence=intelligence,
            flesh=flesh,
            grit=grit,
            hp=hp,
            luck=luck,
            ac=ac,
            medicine=medicine,
            con_save=con_save,
            gear=gear,
            regrows=regrows,
            player=player.id if player else None,
            ill=ill,
            burdened=burdened,
            party=party,
            hidden=hidden,
            important=important,
        )

        async def choose(seat: Seat) -> Edit:
            return Edit((await seat.one_or_own(character)).id, sheet)

        await self.desk.play(interaction, choose, rolls)

    @character.command()
    async def levelup(
        self,
        interaction: Interaction,
        character: Own | None = None,
        hit_die: HitDie | None = None,
        grit: int | None = None,
        luck: int | None = None,
        rolls: str | None = None,
    ) -> None:
        """Gain a level.

        Args:
            character: Who gains it. By default, your character.
            hit_die: Another die for this level.
            grit: Flesh & Grit: the grit gained, instead of rolling.
            luck: Luck & Wounds: the luck gained, instead of rolling.
            rolls: The face of your real die.
        """

        async def choose(seat: Seat) -> LevelUp:
            return LevelUp((await seat.one_or_own(character)).id, hit_die, grit, luck)

        await self.desk.play(interaction, choose, rolls)

    @character.command()
    async def use(self, interaction: Interaction, character: Own) -> None:
        """Choose which of your characters is meant when you name none.

        Args:
            character: The one that you are playing now.
        """

        async def choose(seat: Seat) -> Use:
            chosen = await seat.one(character)
            return Use(chosen.id, chosen.owner or seat.caller.member)

        await self.desk.play(interaction, choose)

    @character.command()
    async def retire(self, interaction: Interaction, character: Own) -> None:
        """Take a living character off the table.

        Args:
            character: Who leaves.
        """

        async def choose(seat: Seat) -> Retire:
            return Retire((await seat.one(character)).id)

        await self.desk.play(interaction, choose)
