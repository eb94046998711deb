"""The compiled catalogues are committed, so that the site needs no gettext. These keep them honest."""

import re
from pathlib import Path

import polib
import pytest

CATALOGUES = Path(__file__).parents[2] / "tables/locale/ko/LC_MESSAGES"
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w+\}")


def texts(catalogue):
    return {(entry.msgctxt, entry.msgid): entry.msgstr or entry.msgstr_plural[0] for entry in catalogue}


@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_every_message_is_translated_and_compiled(domain):
    source = polib.pofile(str(CATALOGUES / f"{domain}.po"))
    assert [entry.msgid for entry in source if not entry.translated()] == []
    assert texts(polib.mofile(str(CATALOGUES / f"{domain}.mo"))) == texts(source)
    for entry in source:
        known = set(PLACEHOLDER.findall(entry.msgid + entry.msgid_plural))
        assert set(PLACEHOLDER.findall(entry.msgstr or entry.msgstr_plural[0])) <= known, entry.msgid
