"""The compiled catalogues are committed, so that the site needs no gettext. They must match their sources."""

import re
from pathlib import Path

import polib
import pytest

from tables.engine.option_types import Choice
from tables.engine.rules import OPTIONS, PRESET_DESCRIPTIONS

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


def compiled(domain):
    return texts(polib.mofile(str(CATALOGUES / f"{domain}.mo")))


def test_every_option_and_preset_has_its_korean():
    english = [text for preset in PRESET_DESCRIPTIONS.values() for text in (preset.label, preset.summary)]
    for option in OPTIONS.values():
        english += [option.label, option.group, option.help_text, option.requires and option.requires.message]
        if isinstance(option, Choice):
            english += [option.label_of(value) for value in option.values]
    korean = compiled("django")
    # A choice such as 3:2 has no letters, and needs no translation.
    missing = [text for text in english if re.search("[A-Za-z]", text or "") and (None, text) not in korean]
    assert not missing, "Wrap each in _(), run scripts/translations, write the Korean, and run it again."
