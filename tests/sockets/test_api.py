import pytest

from harness.client import Player
from harness.site import wait_for


@pytest.fixture
def player(site):
    return Player(site.url)


def test_every_key_is_optional(site, player):
    response = player.post("/api/tables/", b"")
    assert (response.status, response.json["url"]) == (201, f"{site.url}/t/{response.json['code']}/")


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b'{"name": "\xff"}',
        {"preset": "vegas"},
        {"rules": {"jokers": 2}},
        {"rules": {"decks": 1.5}},
        {"rules": []},
        {"name": 5},
        {"name": "x" * 41},
        {"name": "a\ue000"},
        {"cards": ["1S"]},
        {"cards": ["AS"] * 1001},
    ],
    ids=lambda body: ascii(body)[:30],
)
def test_a_bad_table_is_refused_with_a_reason(player, body):
    response = player.post("/api/tables/", body)
    assert (response.status, response.json["error"], bool(response.json["message"])) == (
        400,
        "bad_request",
        True,
    )


@pytest.mark.parametrize("headers", [{"X-CSRFToken": "x" * 32}, {"Origin": "http://elsewhere.test"}])
def test_a_post_from_elsewhere_is_forbidden(player, headers):
    assert player.post("/api/tables/", {}, headers).status == 403


def test_a_form_instead_of_json_is_refused(player):
    form = b'--x\r\nContent-Disposition: form-data; name="name"\r\n\r\nFriday\r\n--x--\r\n'
    assert (
        player.post("/api/tables/", form, {"Content-Type": "multipart/form-data; boundary=x"}).status == 400
    )


def test_unknown_tables_and_pages(player):
    assert player.get("/api/tables/000000000000/rounds/").json["error"] == "not_found"
    assert player.get(f"/api/tables/{player.create_table()}/rounds/?after=-x").status == 400


async def test_rounds_and_shoes_come_in_pages_of_100(party):
    (host,) = await party.gather("AC 9D KC 9H " * 101)
    for _ in range(101):
        await host.bet(0, 2)
    player = party.players[0]
    wait_for(lambda: len(player.rounds(party.code)) == 101, "the records")
    for kind in ("rounds", "shoes"):
        pages = [
            player.get(f"/api/tables/{party.code.lower()}/{kind}/?after={after}").json for after in (0, 100)
        ]
        assert [page["more"] for page in pages] == [True, False]
        assert [each["round"] for page in pages for each in page[kind]] == list(range(1, 102))


async def test_only_someone_with_a_seat_gets_a_move_link(party):
    await party.gather()
    path = f"/api/tables/{party.code}/move-links/"
    assert Player(party.url).post(path).status == 403
    assert party.players[0].post(path).json["qr"].startswith("data:image/svg+xml")
