"""Words for wounds and deaths. Those of the Flesh & Grit injury table are in the table itself."""

from rules.character import Cause

DEATHS: dict[Cause, tuple[str, ...]] = {
    "bled": (
        "The spurts slow to a trickle, and the trickle stops. {name} had only so much to give.",
        "{name} complains of the cold, and then stops complaining.",
    ),
    "doom": (
        "{name} was right to be frightened.",
        "{name} sits down carefully, as if to think it over, and does not get up.",
    ),
    "no flesh": (
        "{name} folds up like wet laundry.",
        "{name} takes two more steps out of sheer habit.",
        "{name} makes a small, surprised noise, and a larger mess.",
    ),
    "capacity": (
        "{name} has more holes than the design allows for.",
        "{name} slides down the wall, and leaves a stripe on it.",
    ),
    "wounds": (
        "That was a part that {name} was still using.",
        "Everything that was {name} leaves by the far side.",
    ),
    "shock": (
        "{name} looks at where the limb used to be, and follows it.",
        "{name}'s heart hears the news, and resigns.",
    ),
    "drained": (
        "{name} reaches for one more breath, and finds the cupboard bare.",
        "No one blow did it. {name} has simply been used up.",
    ),
}
WOUNDS = {
    "legs": ("{name}'s boot begins to fill.", "It goes in above the knee, and {name} sits down to discuss it."),
    "right arm": ("{name}'s right sleeve turns dark and heavy.", "It skates along the bone of {name}'s right arm."),
    "left arm": ("{name}'s left hand goes politely numb.", "It opens {name}'s left arm like a letter."),
    "torso": ("{name} coughs, and tastes pennies.", "It finds a gap between {name}'s ribs, and lets itself in."),
    "head": ("{name} hears bells, and sees the world through a red curtain.", "It gives {name} a new parting."),
}
APPLAUSE = "👏 👏 👏 The table applauds. There is nothing left to bury, or to raise."


def pick(lines: tuple[str, ...], name: str, salt: int) -> str:
    return f"*{lines[salt % len(lines)].replace('{name}', name)}*"
