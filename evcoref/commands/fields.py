"""The options that name an archive's fields, for every command that reads one."""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evcoref.readers import Fields

_ROLES = ("text", "id", "title", "date")


def add_field_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("fields, where they do not have one of the usual names")
    for role in _ROLES:
        group.add_argument(f"--{role}-field", metavar="F", help=f"the field with the {role}")


def chosen_fields(arguments: argparse.Namespace) -> "Fields":
    from evcoref.readers import Fields

    named = {role: getattr(arguments, f"{role}_field") for role in _ROLES}
    return Fields(**named, keep=tuple(getattr(arguments, "keep", None) or ()))
