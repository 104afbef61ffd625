"""Takes an export or a spreadsheet's party into a table."""

from msgspec.structs import replace

from rules import limits
from rules.actions import Import
from rules.refusal import Refusal
from rules.roster import seat
from rules.scene import Scene
from rules.systems import SYSTEMS, system_of
from rules.table import Place, Table


def take_in(scene: Scene, action: Import) -> None:
    for character in action.party:
        seat(scene, character)
    if action.table is None:
        return
    if scene.characters:
        _add_characters(scene, action.table)
    else:
        _restore(scene, action.table)


def _add_characters(scene: Scene, saved: Table) -> None:
    """A game under way keeps its own rules and clock."""
    theirs = SYSTEMS[saved.system]
    if theirs.family != scene.system.family:
        raise Refusal(f"That is a {theirs.title} table, and this one plays {scene.system.title}. Use an empty table.")
    for character in saved.characters.values():
        seat(scene, replace(character, tended_in_round=None))


def _restore(scene: Scene, saved: Table) -> None:
    here = scene.table
    scene.table = replace(
        saved,
        last_id=here.last_id,
        gms=tuple(dict.fromkeys(here.gms + saved.gms))[: limits.GMS],
        gm_roles=tuple(dict.fromkeys(here.gm_roles + saved.gm_roles))[: limits.GMS],
    )
    scene.system = system_of(scene.table)
    ids = {old: seat(scene, character).id for old, character in saved.characters.items()}

    def moved(place: Place) -> Place:
        # Someone who was removed keeps their rank among equal rolls, so that the next turn stays the same.
        earlier = [new for old, new in ids.items() if old <= place.who]
        return place if place.who < 0 else replace(place, who=max(earlier, default=0))

    initiative = saved.initiative
    if initiative:
        places = tuple(moved(place) for place in initiative.places if place.who < 0 or place.who in ids)
        initiative = replace(initiative, places=places, turn=moved(initiative.turn))
    using = tuple((member, ids[who]) for member, who in saved.using if who in ids)
    scene.table = replace(scene.table, initiative=initiative, using=using)
