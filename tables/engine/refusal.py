"""Why a command was not carried out."""

from typing import Literal

Error = Literal[
    "bad_message",
    "rate_limited",
    "unavailable",
    "not_your_seat",
    "stale",
    "not_allowed",
    "bad_name",
    "name_taken",
    "seat_taken",
    "table_full",
    "bad_amount",
    "not_enough_chips",
    "bad_rules",
]


def gettext_noop(message: str) -> str:
    """Mark a message for translation.

    Views and consumers translate it later, since the engine has no Django.
    """
    return message


class Refusal(Exception):
    def __init__(self, error: Error, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.error = error
        self.template = template
        self.values = values
