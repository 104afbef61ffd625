"""Refuses, by name, options that mean nothing under the table's system."""

from rules.refusal import Refusal, quoted
from rules.system import System


def only_this_systems(system: System, **options: object) -> None:
    for name, value in options.items():
        if value is None:
            continue
        if name not in system.options and name not in system.choices:
            raise Refusal(f"`{name}` means nothing in {system.title}. Leave it out.")
        if name in system.choices and value not in system.choices[name]:
            choices = ", ".join(map(quoted, system.choices[name]))
            raise Refusal(f"{system.title} has no {quoted(f'{name}:{value}')}. Its `{name}` can be {choices}.")
