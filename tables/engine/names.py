"""What may be a player's name, a table's name or a chat message."""

import unicodedata

import regex

from tables.engine.refusal import Refusal, gettext_noop

MIN_NAME_CHARACTERS = 2
MAX_NAME_CHARACTERS = 10
MAX_NAME_CODE_POINTS = 128
MAX_TABLE_NAME_CHARACTERS = 40
MAX_TABLE_NAME_CODE_POINTS = 256
MAX_CHAT_CHARACTERS = 300
MAX_CHAT_CODE_POINTS = 1500
RESERVED_NAMES = frozenset({"dealer", "딜러"})

_CHARACTER = regex.compile(r"\X")
_SPACES = regex.compile(r"\p{Zs}+")
_COMMA = regex.compile("[,\N{FULLWIDTH COMMA}]")
_INVISIBLE = regex.compile(r"[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")
# Emoji are built from joiners, variation selectors and tags, which are invisible anywhere else.
_PICTURE = r"\p{Extended_Pictographic}[\uFE0E\uFE0F]?\p{Emoji_Modifier}?"
_EMOJI = regex.compile(
    r"\U0001F3F4[\U000E0030-\U000E007A]{2,7}\U000E007F"
    r"|[0-9#*]\uFE0F\u20E3"
    rf"|{_PICTURE}(?:\u200D{_PICTURE})*"
)
_UNSAFE_IN_CHAT = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")


def player_name(typed: str) -> str:
    name = _tidy(typed)
    if _COMMA.search(name):
        raise Refusal("bad_name", gettext_noop("A name cannot contain a comma."))
    _require_visible(name)
    if len(name) > MAX_NAME_CODE_POINTS or not MIN_NAME_CHARACTERS <= _length(name) <= MAX_NAME_CHARACTERS:
        template = gettext_noop("A name needs %(low)s to %(high)s characters.")
        raise Refusal("bad_name", template, low=MIN_NAME_CHARACTERS, high=MAX_NAME_CHARACTERS)
    if fold(name) in RESERVED_NAMES:
        raise Refusal("bad_name", gettext_noop("That name belongs to the dealer."))
    return name


def table_name(typed: str) -> str:
    """May be empty: pages then show a default in the reader's language."""
    name = _tidy(typed)
    _require_visible(name)
    if len(name) > MAX_TABLE_NAME_CODE_POINTS or _length(name) > MAX_TABLE_NAME_CHARACTERS:
        template = gettext_noop("A table's name can have %(limit)s characters at most.")
        raise Refusal("bad_name", template, limit=MAX_TABLE_NAME_CHARACTERS)
    return name


def chat_message(typed: str) -> str:
    message = _tidy(_UNSAFE_IN_CHAT.sub(" ", typed))
    if len(message) > MAX_CHAT_CODE_POINTS or not 0 < _length(message) <= MAX_CHAT_CHARACTERS:
        template = gettext_noop("A message needs 1 to %(limit)s characters.")
        raise Refusal("bad_message", template, limit=MAX_CHAT_CHARACTERS)
    return message


def fold(name: str) -> str:
    """Two names are the same when their folds are."""
    return unicodedata.normalize("NFC", name.casefold())


def _tidy(typed: str) -> str:
    return _SPACES.sub(" ", unicodedata.normalize("NFC", typed)).strip(" \t\r\n")


def _length(text: str) -> int:
    return len(_CHARACTER.findall(text))


def _require_visible(name: str) -> None:
    if _INVISIBLE.search(_EMOJI.sub("", name)):
        raise Refusal("bad_name", gettext_noop("A name cannot contain invisible or control characters."))
