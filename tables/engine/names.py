"""What may be a player's name, a table's name or a chat message."""

import unicodedata

import regex

from tables.engine.confusables import skeleton
from tables.engine.refusal import Refusal, gettext_noop

MIN_NAME_CHARACTERS = 2
MAX_NAME_CHARACTERS = 10
MAX_NAME_CODE_POINTS = 128
MAX_TABLE_NAME_CHARACTERS = 40
MAX_TABLE_NAME_CODE_POINTS = 256
MAX_CHAT_CHARACTERS = 300
MAX_CHAT_CODE_POINTS = 1500
RESERVED_NAMES = ("Dealer", "DEALER", "딜러")
# What separates names in Latin, Arabic, East Asian, Ethiopic and N'Ko text. The page splits on these.
COMMAS = ",，﹐،、､﹑፣߸"
COMMA = regex.compile(f"[{COMMAS}]")

_CHARACTER = regex.compile(r"\X")
_SPACES = regex.compile(r"[\p{Z}\t\r\n]+")
_INVISIBLE = r"[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]"
_ANY_INVISIBLE = regex.compile(_INVISIBLE)
_UNREADABLE = regex.compile(r"[\p{Cs}\p{Co}\p{Cn}]")
# Emoji are built from joiners, variation selectors and tags, which are invisible anywhere else.
_PICTURE = r"\p{Extended_Pictographic}[\uFE0E\uFE0F]?\p{Emoji_Modifier}?"
_EMOJI = (
    r"\U0001F3F4[\U000E0030-\U000E007A]{2,7}\U000E007F"
    r"|[0-9#*]\uFE0F\u20E3"
    rf"|{_PICTURE}(?:\u200D{_PICTURE})*"
)
# Persian, and Indian scripts after a virama, spell with these joiners (UTS 39, section 3.1.1.1).
_SPELLING_JOINER = (
    r"(?<=[\p{Joining_Type=D}\p{Joining_Type=L}]\p{Mn}*)\u200C(?=[\p{Joining_Type=D}\p{Joining_Type=R}])"
    r"|(?<=\p{Canonical_Combining_Class=Virama})[\u200C\u200D]"
)
_NEEDED_OR_HIDDEN = regex.compile(f"(?P<needed>{_EMOJI}|{_SPELLING_JOINER})|{_INVISIBLE}")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_UNSAFE_IN_CHAT = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}]")


def player_name(typed: str) -> str:
    name = _visible(typed)
    if COMMA.search(name):
        raise Refusal("bad_name", gettext_noop("A name cannot contain a comma."))
    if len(name) > MAX_NAME_CODE_POINTS or not MIN_NAME_CHARACTERS <= _length(name) <= MAX_NAME_CHARACTERS:
        template = gettext_noop("A name needs %(low)s to %(high)s characters.")
        raise Refusal("bad_name", template, low=MIN_NAME_CHARACTERS, high=MAX_NAME_CHARACTERS)
    if any(look_alike(name.replace(" ", ""), reserved) for reserved in RESERVED_NAMES):
        raise Refusal("bad_name", gettext_noop("That name belongs to the dealer."))
    return name


def table_name(typed: str) -> str:
    """May be empty: pages then show a default in the reader's language."""
    name = _visible(typed)
    if len(name) > MAX_TABLE_NAME_CODE_POINTS or _length(name) > MAX_TABLE_NAME_CHARACTERS:
        template = gettext_noop("That name can have %(limit)s characters at most.")
        raise Refusal("bad_name", template, limit=MAX_TABLE_NAME_CHARACTERS)
    return name


def chat_message(typed: str) -> str:
    message = _tidy(_UNSAFE_IN_CHAT.sub(" ", typed))
    if len(message) > MAX_CHAT_CODE_POINTS or not 0 < _length(message) <= MAX_CHAT_CHARACTERS:
        template = gettext_noop("A message needs 1 to %(limit)s characters.")
        raise Refusal("bad_message", template, limit=MAX_CHAT_CHARACTERS)
    return message


def isolated(name: str) -> str:
    """For a name within a phrase, which one that is written from right to left would turn round."""
    return (
        f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if _RIGHT_TO_LEFT.search(name) else name
    )


def fold(name: str) -> str:
    """Two names are the same when their folds are."""
    return unicodedata.normalize("NFC", name.casefold())


def look_alike(one: str, other: str) -> bool:
    """True if the names differ only in case, in width, or in letters that look the same."""
    one, other = (unicodedata.normalize("NFKC", _ANY_INVISIBLE.sub("", name)) for name in (one, other))
    return skeleton(one) == skeleton(other) or skeleton(fold(one)) == skeleton(fold(other))


def _tidy(typed: str) -> str:
    return _SPACES.sub(" ", unicodedata.normalize("NFC", typed)).strip()


def _length(text: str) -> int:
    return len(_CHARACTER.findall(text))


def _visible(typed: str) -> str:
    """Drops hidden marks, which often come with pasted text and which its owner cannot see to delete."""
    name = _tidy(_NEEDED_OR_HIDDEN.sub(lambda found: found["needed"] or "", _tidy(typed)))
    if _UNREADABLE.search(name):
        raise Refusal("bad_name", gettext_noop("That name has a character that other devices cannot show."))
    return name
