"""Words for wounds. Those for deaths are in each system's `Wording`."""

WOUNDS = {
    "legs": ("{name}'s boot begins to fill.", "It goes in above the knee, and {name} sits down to discuss it."),
    "right arm": ("{name}'s right sleeve turns dark and heavy.", "It skates along the bone of {name}'s right arm."),
    "left arm": ("{name}'s left hand goes politely numb.", "It opens {name}'s left arm like a letter."),
    "torso": ("{name} coughs, and tastes pennies.", "It finds a gap between {name}'s ribs, and lets itself in."),
    "head": ("{name} hears bells, and sees the world through a red curtain.", "It gives {name} a new parting."),
}


def pick(lines: tuple[str, ...], name: str, salt: int) -> str:
    return f"*{lines[salt % len(lines)].replace('{name}', name)}*"
