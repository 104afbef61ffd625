"""Refuses, by name, options that mean nothing under the table's system."""

from rules.refusal import Refusal, quoted
from rules.system import System


def only_this_systems(system: System, **options: object) -> None:
    given = {name: value for name, value in options.items() if value is not None}
    if foreign := [f"`{name}`" for name in given if name not in system.options and name not in system.choices]:
        others = f", and {' and '.join(foreign[1:])} too" if foreign[1:] else ""
        raise Refusal(f"{foreign[0]} means nothing in {system.title}. Leave it out{others}.")
    for name, value in given.items():
        if name in system.choices and value not in system.choices[name]:
            meant = [quoted(f"{other}:{value}") for other, choices in system.choices.items() if value in choices]
            choices = ", ".join(map(quoted, system.choices[name]))
            hint = f"Did you mean {meant[0]}?" if meant else f"Its `{name}` can be {choices}."
            raise Refusal(f"{system.title} has no {quoted(f'{name}:{value}')}. {hint}")
