"""The daily ten, and the practice pages' server side."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from tables import coach
from tables.coach import puzzles
from tables.engine import commands
from tables.live import gateway
from tables.models import DailyAttempt, DailyTen
from tables.players import daily
from tests.people import Browser

TODAY = date(2027, 3, 10)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """At noon in London. The coach runs in this process, since starting its own for each request is slow."""
    monkeypatch.setattr(gateway, "strategy", coach.analyse)
    monkeypatch.setattr(gateway, "explain", coach.explain)
    monkeypatch.setattr(
        gateway,
        "choose_puzzles",
        lambda rules, seed: puzzles.choose(rules, coach.analyse(rules).examples, seed),
    )

    def set_to(day, hour=12):
        monkeypatch.setattr(timezone, "now", lambda: datetime(day.year, day.month, day.day, hour, tzinfo=UTC))

    set_to(TODAY)
    return set_to


def state(browser, day=TODAY):
    return browser.get(f"/api/daily/{day}/").json()


def play(browser, day=TODAY, wrong=0):
    state(browser, day)
    for number, puzzle in enumerate(daily.puzzles_of(DailyTen.objects.get(day=day)), 1):
        values = puzzle.explanation.advice.values
        action = (min if number <= wrong else max)(values, key=values.get)
        answered = browser.api(f"daily/{day}/answers", number=number, action=action)
    return answered.json()


def test_everyone_has_the_same_hands_and_no_answer_before_giving_theirs():
    pobi, mina = Browser(), Browser()
    before = state(pobi)
    assert before == state(mina)
    assert (len(before["hands"]), before["answers"]) == (10, [])
    assert {key for hand in before["hands"] for key in hand} == {"cards", "total", "soft", "up", "actions"}
    assert before["hands"] != state(pobi, TODAY + timedelta(days=1))["hands"]
    assert len(pobi.api(f"daily/{TODAY}/answers", number=1, action="hit").json()["answers"]) == 1
    assert state(mina)["answers"] == []


def test_there_is_one_attempt_in_order():
    pobi = Browser()

    def answer(number, action):
        return pobi.api(f"daily/{TODAY}/answers", number=number, action=action)

    assert [answer(*each).status_code for each in ((2, "hit"), (0, "hit"), (1, "insure"), (1, "fold"))] == [
        400
    ] * 4
    first = play(pobi, wrong=2)
    assert first["given_up"] == pytest.approx(sum(each["cost"] for each in first["answers"]), abs=0.11)
    assert first["grades"][2:] == ["best"] * 8 != first["grades"][:8]
    assert play(pobi) == first
    assert answer(11, "hit").status_code == 400


def test_a_date_is_open_while_it_is_that_date_somewhere(clock):
    def open_days():
        days = [TODAY + timedelta(days=offset) for offset in range(-2, 3)]
        return [day.day for day in days if Browser().get(f"/api/daily/{day}/").status_code == 200]

    assert open_days() == [9, 10, 11]
    clock(TODAY, hour=9)
    assert open_days() == [9, 10]
    assert Browser().get("/api/daily/2027-02-30/").status_code == 404


def test_a_streak_counts_finished_days_in_a_row_on_any_device(clock):
    phone, laptop, streaks = Browser(), Browser(), []
    for offset, browser in ((0, phone), (1, phone), (3, phone), (4, laptop)):
        clock(day := TODAY + timedelta(days=offset))
        streaks.append((state(browser, day)["streak"], play(browser, day)["streak"]))
    assert streaks == [(0, 1), (1, 2), (0, 1), (0, 1)]
    laptop.use(phone.token())
    assert state(phone, day)["streak"] == 2
    phone.post("/me/delete/")
    assert not DailyAttempt.objects.exists()


def test_a_finished_attempt_outlasts_one_that_was_begun_on_the_other_device():
    messenger, browser = Browser(), Browser()
    messenger.found()
    state(messenger)
    messenger.api(f"daily/{TODAY}/answers", number=1, action="hit")
    finished = play(browser)
    browser.use(messenger.token())
    merged = state(browser)
    assert merged | {"clubs": []} == finished
    assert [each["name"] for each in merged["clubs"][0]["members"]] == ["pobi"]


def test_a_club_sees_its_members_scores_and_not_their_moves(admin_client):
    pobi, mina, lee, stranger = (Browser() for _ in range(4))
    club = pobi.found()
    play(pobi, wrong=1), play(mina.join(club, "mina")), play(stranger)
    lee.join(club, "lee").api(f"daily/{TODAY}/answers", number=1, action="hit")
    [shown] = state(lee)["clubs"]
    assert [(each["name"], set(each)) for each in shown["members"]] == [
        (name, {"name", "grades", "given_up"}) for name in ("mina", "pobi")
    ]
    assert state(stranger)["clubs"] == []
    assert admin_client.get("/admin/tables/dailyattempt/").context["cl"].result_count == 4


def test_practice_rules_are_remembered_and_reach_the_chart_the_reasons_and_the_table():
    learner = Browser()
    shown = learner.get("/practice/rules/").context["rules_form"]
    fields = {field.name: field.value() for field in shown if field.value() is not False}
    del fields["hole_card"]
    assert learner.post("/practice/rules/", fields | {"side_bets": "on", "decks": 1}).status_code == 400
    learner.post("/practice/rules/", fields | {"blackjack_pays": "6:5", "max_bet": 5})

    hands = learner.get("/practice/").context["drills"]["hands"]
    assert {best for chart, row, up, _, best, _ in hands if (chart, row, up) == ("hard", "11", 10)} == {"hit"}
    for cards, reason in {
        "5S 6H KD": "blackjack 7.8% of the time, which takes an added stake too",
        "AS AH AD": "which takes an added stake too",
        "5S 4H 8D": "a double allows only one and is worth less",
    }.items():
        assert reason in learner.get("/practice/why/", {"cards": cards.split()}).json()["why"]
    table = gateway.read(learner.post("/practice/table/", {"name": "pobi"}).url.split("/")[2])
    rules = table.rules
    assert (rules.hole_card, rules.blackjack_pays, rules.turn_seconds, rules.max_bet) == (
        False,
        "6:5",
        0,
        1000,
    )
    assert learner.post("/practice/table/", {"name": "pobi"}).url == f"/t/{table.code}/"
    assert len(gateway.read(table.code).seats) == 1
    for command in (commands.AddBot(), commands.Leave(0)):
        gateway.submit(table.code, command, learner.player)
    learner.post("/practice/table/", {"name": "pobi"})
    assert len(gateway.read(table.code).seats_of(learner.player)) == 1
    assert "practice/table" in learner.get(f"/t/{table.code}/").text
    assert "practice/" not in learner.get(learner.post("/play/").url).text


@pytest.mark.parametrize("cards", [[], ["AS", "KH", "9D"], ["5S", "6H", "XX"], ["5S"] * 4])
def test_a_bad_question_or_cookie_does_no_harm(cards):
    learner = Browser()
    learner.cookies["practice_rules"] = "decks=99&hints=false"
    assert learner.get("/practice/why/", {"cards": cards}).status_code == 400
    assert learner.get("/practice/counting/").context["counting"]["decks"] == 6
