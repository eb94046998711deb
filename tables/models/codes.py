"""Table codes: 60 random bits, in letters that cannot be mistaken for one another."""

import re
import secrets
import unicodedata

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 12

_LOOK_ALIKES = str.maketrans("OIL", "011")
_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")
_IN_A_LINK = re.compile(r"/T/([0-9A-Z-]+)")
_SEPARATORS = re.compile(r"[\s\-\u200b-\u2015\u2212]")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def find_code(text: str) -> str | None:
    """The code in what someone typed or pasted: in any case or width, in groups, or inside a link."""
    text = unicodedata.normalize("NFKC", text).upper()
    link = _IN_A_LINK.search(text)
    code = _SEPARATORS.sub("", link[1] if link else text).translate(_LOOK_ALIKES)
    return code if _CODE.fullmatch(code) else None
