import re

import pytest
from django.test import Client

from tests.admin.party import Party

HANGUL = re.compile("[가-힣]+")
KOREAN_BROWSER = {"accept-language": "ko"}


@pytest.mark.parametrize("has_switched", [False, True])
def test_the_admin_is_all_english_while_the_same_browser_plays_in_korean(operator, settings, has_switched):
    party = Party(players=1).record()
    if has_switched:
        operator.cookies[settings.LANGUAGE_COOKIE_NAME] = "ko"
    for path in ("/admin/", "/admin/tables/table/", f"{party.url}control/", f"{party.url}change/"):
        page = operator.get(path, headers=KOREAN_BROWSER)
        assert (page.status_code, page["Content-Language"], HANGUL.findall(page.text)) == (200, "en", [])
    assert '<html lang="ko"' in operator.get("/", headers=KOREAN_BROWSER).text


def test_signing_in_is_in_english_too(live):
    assert "Username" in Client().get("/admin/login/", headers=KOREAN_BROWSER).text
