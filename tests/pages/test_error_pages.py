import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("path", "heading"),
    [
        ("/t/0123456789AB/", "no such table"),
        ("/t/nonsense/rules/", "no such table"),
        ("/nowhere/", "no such page"),
    ],
)
def test_a_wrong_address_offers_the_join_box(client, path, heading):
    response = client.get(path)
    assert response.status_code == 404
    assert heading in response.text
    assert 'action="/join/"' in response.text


def test_an_unknown_host_gets_the_designed_400(client):
    response = client.get("/", headers={"host": "elsewhere.example"})
    assert response.status_code == 400
    assert "could not be read" in response.text


def test_a_form_without_its_token_is_explained_in_the_visitors_language():
    response = Client(enforce_csrf_checks=True).post("/play/", headers={"accept-language": "ko"})
    assert response.status_code == 403
    assert "페이지가 만료되었습니다" in response.text


@pytest.mark.parametrize(
    ("failure", "status", "heading"),
    [(PermissionDenied, 403, "not allowed"), (ZeroDivisionError, 500, "went wrong on our side")],
)
def test_a_failing_view_gets_a_designed_page(monkeypatch, failure, status, heading):
    def fail(text):
        raise failure

    monkeypatch.setattr("tables.views.lobby.possible_codes", fail)
    response = Client(raise_request_exception=False).get("/join/?code=x")
    assert response.status_code == status
    assert heading in response.text
