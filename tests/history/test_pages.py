import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec import msgpack

from tables.engine import commands
from tables.engine.commands import OPERATOR
from tables.history import chart, scores
from tables.history.grader import Job
from tables.live.recording import batches
from tables.models import SetAsideRecord, Shoe
from tests.engine.game import Game
from tests.history.evenings import grade, play_at_random, record

pytestmark = pytest.mark.django_db

PAGES = ["recap/", "rounds/", "rounds/2/", "shoes/"]
# pobi hits a 20 and busts; jason is dealt a one-eyed jack.
BLUNDER = "TS AH 9C TH JS 7D 5C"


def set_aside(game, number):
    """Records the game but for one round, as if writing that had failed."""
    missing = next(each for each in game.records if each.round and each.round.result.round == number)
    table = record(game, leaving_out={number})
    payload = msgpack.encode(msgpack.decode(msgpack.encode(missing)) | {"code": table.code})
    return table, SetAsideRecord.objects.create(entry_id="1-0", table_code=table.code, payload=payload)


def numbers_in(text):
    return [int(number) for number in re.findall(r"Round (\d+) \d{4}-", text)]


def test_the_recap_asks_for_grading_once_and_then_shows_it(read, asked):
    table = record(Game(BLUNDER, players=2).bet(100, 200).play("hit"))
    assert "grading the hands: 0% done" in read(f"/t/{table.code}/recap/")
    grade(table)
    text = read(f"/t/{table.code}/recap/", player="p0")

    assert asked == [Job(table.pk)]
    assert "grading" not in text
    assert "Best result jason +300 Luckiest jason" in text
    assert "Dealer −200" in text
    assert re.search(r"pobi You −100 0 won, 0 pushed, 1 lost Accuracy 0% 0 of 1 best Given up 1\d\d ", text)
    assert "Biggest win A♥︎ J♠︎ jason +300 Replay round 1" in text
    assert text.count("Replay round") == 1


def test_lists_ask_for_no_grading_and_a_replay_only_for_its_own(read, asked):
    table = record(play_at_random(Game(players=3), 3))
    for page in ("rounds/", "shoes/", "rounds/2/"):
        read(f"/t/{table.code}/{page}")
    assert asked == [Job(table.pk, only_round=2)]


def test_a_replay_tells_each_step_with_its_grade(read):
    table = record(Game("8S 6C 8H TD 3C TC 9D 5S").bet(100).play("split double stand"))
    grade(table)

    assert (
        "The cards are dealt. pobi on 16: Split Best pobi on 11: Double Best pobi on 18: Stand Best "
        "The dealer turns the hidden card over. The dealer has 16 or less and takes another card. "
        "The round is settled."
    ) in read(f"/t/{table.code}/rounds/1/")
    assert "딜러는 16이하라 한장의 카드를 더 받았습니다." in read(f"/t/{table.code}/rounds/1/", language="ko")


def test_a_replay_names_a_surrender_and_a_dealers_five_card_bust(client):
    table = record(Game("TS TH 2C 6S 9H 2D 2H 3S 3C", players=2).bet(100, 100).play("surrender stand"))
    last = client.get(f"/t/{table.code}/rounds/1/").context["scenes"][-1]
    labels = [each["hands"][0]["label"] for each in (last["dealer"], *last["seats"])]
    assert labels == ["12 · Five-card bust", "16 · Surrendered", "19 · Win"]


def test_a_replay_does_not_blame_a_forced_stand(read):
    game = Game("2S TC 3H 9D").bet(100)
    game.wait_for_deadline()
    table = record(game)
    grade(table)
    assert "pobi on 5: Stand Out of time This was not the player’s choice" in read(
        f"/t/{table.code}/rounds/1/"
    )


def test_paging_shows_every_round_once_in_both_directions(client, read):
    table = record(play_at_random(Game(), 60))
    path, pages = f"/t/{table.code}/rounds/", []
    for query, newer, older in [("", None, 35), ("?upto=35", 60, 10), ("?upto=10", 35, None)]:
        page = client.get(path + query).context["page"]
        assert (page.newer, page.older) == (newer, older)
        pages += numbers_in(read(path + query))
    assert pages == list(range(60, 0, -1))
    assert numbers_in(read(f"{path}?upto=0")) == []


def test_a_round_that_was_set_aside_is_a_gap_until_it_is_retried(read, asked):
    table, waiting = set_aside(play_at_random(Game(), 4), 2)
    grade(table)
    assert "Round 2 was played, but its record is set aside." in read(f"/t/{table.code}/rounds/")
    assert "grading" not in read(f"/t/{table.code}/recap/")

    assert batches.retry(waiting)
    assert numbers_in(read(f"/t/{table.code}/rounds/")) == [4, 3, 2, 1]
    assert "grading" in read(f"/t/{table.code}/recap/")
    grade(table)
    [performance] = scores.performances_at(table)
    assert (asked, performance.card.hands) == ([Job(table.pk)], performance.hands)


def test_the_newest_round_and_unreadable_records_are_owned_up_to(read):
    table, _ = set_aside(play_at_random(Game(), 2), 2)
    SetAsideRecord.objects.create(entry_id="2-0", table_code=table.code, payload=b"\xc1")
    text = read(f"/t/{table.code}/rounds/")
    assert "could not be saved" in text
    assert "Round 2 was played" in text


def test_a_round_that_was_called_off_is_explained(read):
    game = Game("TS 9C TH 7D").bet(10)
    game.do(commands.VoidRound(1), OPERATOR)
    table = record(play_at_random(game, 1))
    assert "Round 1 has no result. A number is skipped" in read(f"/t/{table.code}/rounds/")


def test_shoes_are_listed_with_their_seed_or_as_lost_and_the_live_one_is_not(read):
    game = play_at_random(Game(), 1)
    game.wake(game.records[-1].checkpoint)
    table = record(game)
    text = read(f"/t/{table.code}/shoes/")

    assert re.search(f"round 2 .* Seed lost .* round 1 .* {Shoe.objects.get(round_number=1).seed}", text)
    assert game.table.shoe.seed.hex() not in text


def test_a_players_record_adds_up_real_tables_only(read, asked):
    real = [record(Game(BLUNDER, players=2).bet(bet, 10).play("hit"), practice=False) for bet in (100, 20)]
    practice = record(Game("AS 9C KH 7D").bet(1000))
    read("/me/", player="p0")
    assert sorted(asked) == [Job(table.pk) for table in real]

    for table in [*real, practice]:
        grade(table)
    text = read("/me/", player="p0")
    assert "All tables · pobi −120 0 won, 0 pushed, 2 lost Accuracy 0% 0 of 2 best" in text
    assert "A practice table counts in nobody’s statistics." in text
    assert "All tables · jason +30 2 won" in read("/me/", player="p1")
    assert "No hands yet" in read("/me/", player="stranger")
    assert "No hands yet" in read("/me/")


@pytest.mark.parametrize(
    ("page", "expected"),
    [("recap/", 9), ("rounds/", 6), ("rounds/?upto=2", 7), ("rounds/2/", 4), ("shoes/", 2), ("/me/", 11)],
)
def test_queries_do_not_grow_with_rounds_or_players(read, page, expected):
    for players, rounds in [(1, 3), (4, 30)]:
        table = record(play_at_random(Game(players=players), rounds))
        grade(table)
        with CaptureQueriesContext(connection) as queries:
            read(page if page == "/me/" else f"/t/{table.code}/{page}", player="p0")
        assert len(queries) == expected


def test_the_chart_samples_rounds_and_starts_a_latecomer_at_zero(monkeypatch):
    monkeypatch.setattr(chart, "SAMPLED_ROUNDS", 5)
    game = play_at_random(Game(), 10)
    game.connect("p0", "p1")
    game.do(commands.Sit("jason"), "p1")
    table = record(play_at_random(game, 11))
    drawn = chart.chart_of(table, list(table.standings.order_by("number")), 1, 21)

    pobi, jason = drawn.series
    zero = next(tick.position for tick in drawn.amounts if tick.value == 0)
    assert [round(point.x * 21 / 100) for point in pobi.points] == [0, 1, 6, 11, 16, 21]
    assert jason.points[0] == (pobi.points[2].x, zero)
    for series in drawn.series:
        assert (series.points[-1].y < zero) == (series.standing.net_tenths > 0)
        assert all(0 <= point.y <= 100 for point in series.points)
    assert [f"{each.look.colour} {each.look.emblem}" for each in (pobi, jason)] == [
        seat["face"] for seat in game.frame["seats"]
    ]
    assert (pobi.look.dash, jason.look.dash) == (0, 1)


def test_an_evening_of_one_push_still_has_a_chart(client, asked):
    table = record(Game("TS TC TH TD").bet(10).play("stand"))
    assert 'points="0,50 100,50"' in client.get(f"/t/{table.code}/recap/").text


def test_names_stay_text_and_the_recap_has_a_preview(client, asked):
    game = Game(players=0)
    game.connect("p0")
    game.do(commands.Sit('"><b>&'))
    game.do(commands.SetTable(name='"><b>night'))
    table = record(play_at_random(game, 3))
    grade(table)

    for page in PAGES:
        assert "<b>" not in client.get(f"/t/{table.code}/{page}").text
    recap = client.get(f"/t/{table.code.lower()}/recap/").text
    assert 'og:title" content="Blackjack recap: &quot;&gt;&lt;b&gt;night"' in recap
    assert 'og:description" content="&quot;&gt;&lt;b&gt;&amp; leads with' in recap
    assert f'og:url" content="http://testserver/recap/{table.recap_token}/"' in recap


def test_empty_missing_and_malformed(client, read):
    path = f"/t/{record(Game()).code}"
    assert "No rounds yet" in read(f"{path}/recap/")
    assert "No rounds yet" in read(f"{path}/rounds/")
    assert "No shoe is finished yet" in read(f"{path}/shoes/")
    for missing in [f"{path}/rounds/1/", f"{path}/rounds/{10**30}/", *(f"/t/NOPE/{page}" for page in PAGES)]:
        assert client.get(missing).status_code == 404
    for upto in ("-1", "x", "1.5", "9" * 30, "%00"):
        assert client.get(f"{path}/rounds/?upto={upto}").status_code == 400
