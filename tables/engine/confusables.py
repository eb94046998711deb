"""Which texts look the same, by the "skeleton" of Unicode Technical Standard 39."""

import unicodedata

from confusable_homoglyphs.confusables import confusables_data

_LEFT_TO_RIGHT_MARK = "\u200e"  # the library wraps right-to-left characters in these


def _prototypes() -> dict[int, str]:
    """For each confusable character, the text that stands for everything that looks like it.

    The library lists each pair in both directions: a prototype with all of its look-alikes, and each of
    those with only its prototype.
    """
    similar = {
        text.strip(_LEFT_TO_RIGHT_MARK): [other["c"].strip(_LEFT_TO_RIGHT_MARK) for other in others]
        for text, others in confusables_data.items()
    }
    prototypes = {}
    for text, (other, *more) in similar.items():
        if len(text) == 1 and not more:
            is_prototype = len(other) > 1 or len(similar[other]) > 1
            # The standard reads "m" as "rn". Undo that, because Amie and Arnie are different people.
            prototypes[ord(text)] = (other if is_prototype else min(text, other)).replace("rn", "m")
    return prototypes


_PROTOTYPES = _prototypes()


def skeleton(text: str) -> str:
    """Two texts that look the same have the same skeleton. It is only for comparing, never for showing."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_PROTOTYPES))
