import html
import re

import pytest
from django.core import signing

from tables import identity
from tables.history import grader


@pytest.fixture
def asked(monkeypatch):
    """The jobs that pages gave the grader, which test_grader.py runs for real."""
    jobs = []
    monkeypatch.setattr(grader, "request", jobs.extend)
    return jobs


@pytest.fixture
def read(client, asked):
    """A page's main text, as the given player sees it."""

    def text_of(path, player=None, language="en"):
        client.cookies.clear()
        if player:
            client.cookies[identity.COOKIE] = signing.get_cookie_signer(salt=identity.COOKIE).sign(player)
        response = client.get(path, headers={"Accept-Language": language})
        assert response.status_code == 200
        main = "<main" + response.text.partition("<main")[2].partition("</main>")[0]
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", main)).split())

    return text_of
