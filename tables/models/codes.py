"""Table codes: 60 random bits, in letters that cannot be mistaken for one another."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 12

_LOOK_ALIKES = str.maketrans("OIL", "011")
_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
_IN_A_LINK = re.compile(r"/(?:T|TOURNAMENTS|CLUBS)/([0-9A-Z-]+)")
# A code that stands by itself in a sentence, whole or in two or three groups.
_WRITTEN_CODE = (
    r"(?:[0-9A-Za-z]-?){11}[0-9A-Za-z]"
    r"|[0-9A-Za-z]{4}(?:(?:[ .]| ?- ?)[0-9A-Za-z]{4}){2}"
    r"|[0-9A-Z]{6} [0-9A-Z]{6}"
)
_AMONG_WORDS = re.compile(rf"(?<![0-9A-Za-z])(?=({_WRITTEN_CODE})(?![0-9A-Za-z]))")
_DASHES = re.compile(r"[\u2010-\u2015\u2212]")
_SEPARATORS = re.compile(r"[ .\-]")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def find_code(text: str) -> str | None:
    return next(iter(possible_codes(text)), None)


def possible_codes(text: str) -> list[str]:
    """What may be a code, the likeliest first: in any case or width, in groups, in a link or a sentence."""
    shown = "".join(each for each in unquote(text) if unicodedata.category(each) != "Cf")
    text = _DASHES.sub("-", " ".join(unicodedata.normalize("NFKC", shown).split()))
    links = _IN_A_LINK.findall(text.upper())
    if linked := list(filter(None, (_as_code(link) or _as_code(link.partition("-")[0]) for link in links))):
        return linked
    # Ordinary words can be twelve letters long too, so prefer one that is written as codes are shown.
    words = sorted(
        _AMONG_WORDS.findall(text), key=lambda word: (word != word.upper(), word.isalpha(), len(word))
    )
    return list(filter(None, map(_as_code, [*words, text])))


def _as_code(text: str) -> str | None:
    code = _SEPARATORS.sub("", text.upper()).translate(_LOOK_ALIKES)
    return code if _CODE.fullmatch(code) else None
