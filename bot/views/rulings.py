"""The fixed sentences of Why?. † marks a ruling of ours."""

from bot.records import Undo
from bot.views.sight import Sight
from rules import actions
from rules.character import Cause
from rules.events import Guard, Trouble

GUARDS: dict[Guard, str] = {
    "cushioned": "A hit that can be defended takes {all}.",
    "undefended": "This one skips {first}.",
    "overwhelming": "An overwhelming hit skips the pools, and goes straight to the injury table.",
    "grazed": "A graze takes only {first}, or does 1 wound if there is none†.",
}
SAVES = {
    "shock": "a limb at its last column calls for a save against death†.",
    "fainting": "each loss of Con calls for a save to stay conscious.",
    "critical": "each hit calls for a Con save†, at −5 for a heavy threat†. A natural 20 passes†.",
}
DEATHS: dict[Cause, str] = {
    "bled": "the bleeding countdown ran out.",
    "doom": "the round that doom allows is over.",
    "slain": "that row of the table kills at once.",
    "horrible": "that row of the table kills at once, and horribly.",
    "obliterated": "that row of the table leaves nothing to bury or raise.",
    "no flesh": "under simple death, a hit that would go to the injury table kills (setting `death`). "
    "Monsters always die so, unless `important`.",
    "wounds": "3 wounds in the head, or 5 in the torso, kill.",
    "capacity": "a monster dies at its wound capacity, unless `important`.",
    "shock": "failing that save kills.",
    "drained": "Con 0 is death.",
    "gm": "the GM said so.",
}
TROUBLES: dict[Trouble, str] = {
    "ill": "The ill get no grit back.",
    "burdened": "The burdened get no grit back.",
    "no flesh": "A rest begun with no flesh gives no grit†, and its first night gives exactly 1 flesh.",
    "disturbed": "A disturbed night gives exactly 1 flesh.",
    "no care": "A night counts towards healing wounds only with `care`†.",
}
_INITIATIVE = "The highest roll goes first†. Ties go to the party, or to whoever was here first†."
_OF_ACTIONS: dict[type, str] = {
    actions.Next: "Each round takes 1 from a countdown. At 0 it shows its last round, and kills when that ends†.",
    actions.NextTurn: "The turn passes down the order. Passing the last one ends the round†.",
    actions.PassTime: "Time passes and nobody rests.",
    actions.KeepTrying: "Each attempt takes a round, until one works or someone is close to death†.",
    actions.Heal: "Magic stops bleeding, whatever the amount. It wakes nobody knocked out†, and can't save the doomed.",
    actions.Create: "Typed numbers are taken as they are. Whatever is missing is rolled on the hit die.",
    actions.Spawn: "Typed numbers are taken as they are. Whatever is missing is rolled on d8s†.",
    actions.Edit: "An edit sets maximums. Current values grow with them†, and never pass them.",
    actions.LevelUp: "Current values grow with the maximums†.",
    actions.Use: "Commands that leave out a character now mean this one.",
    actions.Retire: "A retired character leaves the table, with no grave. Undo brings them back.",
    actions.LastWords: "The doomed get a last word. `/graveyard` keeps it.",
    actions.Revive: "The revived are awake, with no countdown, and just enough flesh, Con or whole skin to stand.",
    actions.Appoint: "GMs act for anyone, and see monsters' numbers. Members with Manage Server can appoint them.",
    actions.ChangeSetting: "A setting holds from now on, and changes no earlier result. `/table show` explains each.",
    actions.SetInjuryTable: "The new table holds from now on, and changes no earlier injury.",
    actions.RunTimer: "The timer ends rounds while a party member is dying by rounds (setting `timer`).",
    actions.RollInitiative: _INITIATIVE,
    actions.EndInitiative: "Rounds now end only with `/next` or the timer.",
    actions.Import: "An import adds everything in the file, or nothing.",
    Undo: "Undo puts back exactly what that action changed. Nothing is rolled again (setting `player_undo`).",
}


def of_action(sight: Sight) -> list[str]:
    """What there is to say before the steps."""
    action = sight.story.action
    lines = ["The GM's word is law. An override rolls nothing."] if isinstance(action, actions.Override) else []
    if isinstance(action, actions.Rest):
        lines += ["A break takes an hour†, and a night a day†.", sight.system.rest_rule]
    return lines + ([_OF_ACTIONS[type(action)]] if type(action) in _OF_ACTIONS else [])
