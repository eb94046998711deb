"""Finding one's mistakes, and what is not held against a player."""

import pytest
from msgspec import structs

from tables.engine import commands
from tables.history import chart, scores
from tables.models import Mistake
from tests.engine.game import Game
from tests.history.evenings import grade, play_at_random, record
from tests.history.test_grading import score_of

pytestmark = pytest.mark.django_db


def hinted(game, seat, action):
    game.do(structs.replace(game.act(seat, action), hinted=True), f"p{seat}")


def test_the_recap_and_the_record_list_mistakes_worst_first_each_linked_to_its_step(client, read):
    game = Game("TS 9C 7H 4D KC  5S 9C 3H TD 2C", "casino").bet(1000).play("hit").bet(10).play("hit stand")
    table = record(game, practice=False)
    for _ in range(2):
        grade(table)
    for page in (f"/t/{table.code}/recap/", "/me/"):
        text = read(page, player="p0")
        when = " · 2027-01-15 08:00 UTC" if page == "/me/" else ""
        mistake = "Round 1: Hit on 17 against 4; Stand was best."
        assert f"Your costliest mistakes Practise {mistake} · pobi{when} Cost 450" in text
        assert text.index("Round 1: Hit") < text.index("Round 2: Stand on 10 against 10; Hit was best.")
        assert f'/t/{table.code}/rounds/2/#3"' in client.get(page).text
    assert Mistake.objects.count() == 2
    assert "pobi on 10: Stand" in client.get(f"/t/{table.code}/rounds/2/").context["steps"][2].text.replace(
        "</bdi>", ""
    )
    assert "Mistake Dealer 9♣︎ 4♦︎ pobi 10♠︎ 7♥︎ K♣︎" in read(f"/t/{table.code}/rounds/", player="p0")
    assert "Mistake" not in read(f"/t/{table.code}/rounds/", player="stranger")
    assert "딜러 4 상대 17에서" in read("/me/", player="p0", language="ko")


def test_following_the_chart_against_the_cards_on_the_table_is_no_mistake(read):
    game = Game("TS 5S 4S 9C 6H 5H 4H KD TC", "casino", players=3, surrender=False).bet(10, 10, 10)
    game.play("hit stand stand")
    values, followed, *_ = score_of(game)
    assert values[0]["stand"] > values[0]["hit"]
    assert (followed.best_decisions, followed.given_up_tenths, followed.faults) == (1, 0, [])
    table = record(game)
    grade(table)
    assert "pobi on 16: Hit By the chart" in read(f"/t/{table.code}/rounds/1/")


@pytest.mark.parametrize(("penetration", "right"), [(75, 1), (0, 0)])
def test_the_best_move_for_the_cards_left_in_the_shoe_is_no_mistake(penetration, right):
    game = Game("5S 5C 4H 4D 4C 4S  TS 9C 6H KD", "casino", surrender=False, penetration=penetration)
    _, score = score_of(game.bet(10).play("stand").bet(10).play("stand"))
    assert score.best_decisions == right


def test_hinted_moves_are_marked_and_win_nothing(read):
    game = Game("TS TH 9C KS QH 7D 5C " * 3 + "TS TH 9C KS 5H TD", "simple", players=2)
    for _ in range(3):
        hinted(game.bet(10, 10), 0, "stand")
        game.play("stand")
    table = record(game.bet(10, 10).play("stand stand"))
    grade(table)
    performances = scores.performances_at(table)
    assert {each.standing.name: (each.card.hinted, each.accuracy) for each in performances} == {
        "pobi": (3, 1),
        "jason": (0, 0.75),
    }
    assert scores.sharpest(performances).standing.name == "jason"
    assert "pobi on 20: Stand Best Hinted" in read(f"/t/{table.code}/rounds/1/")


def test_nobody_played_best_if_every_move_was_wrong():
    table = record(Game("2S 3H 9C 4S 4H 8D", "simple", players=2).bet(10, 10).play("stand stand"))
    grade(table)
    performances = scores.performances_at(table)
    assert [each.accuracy for each in performances] == [0, 0]
    assert scores.sharpest(performances) is None


def test_side_bets_count_apart_from_luck(read):
    def play(side):
        game = Game("9H 9C 9D 7S 2C", "casino", side_bets=True)
        game.do(commands.Bet(0, 1, 10, side=side))
        return game.play("stand")

    lucky = play(commands.SideAmounts(pair=10))
    (_, with_side), (_, without) = score_of(lucky), score_of(play(None))
    assert structs.replace(with_side, side_net_tenths=0) == without
    table = record(lucky)
    grade(table)
    assert "Not counting +120 in side bets" in read(f"/t/{table.code}/recap/")


@pytest.mark.parametrize("options", [{}, {"original_bets_only": True, "max_hands": 4, "resplit_aces": True}])
def test_rounds_without_a_hole_card_are_replayed_and_graded(client, options):
    table = record(play_at_random(Game(preset="european", players=3, **options), 15))
    grade(table)
    for row in table.rounds.all():
        assert row.grade.values is not None
        deal, *_ = client.get(f"/t/{table.code}/rounds/{row.number}/").context["scenes"]
        assert [len(place["hands"][0]["cards"]) for place in (deal["dealer"], *deal["seats"])] == [1, 2, 2, 2]


def test_one_huge_bet_leaves_the_other_rounds_visible():
    game = Game("TS 9C TH TD " * 6 + "TS TC 9H TD")
    for amount in (10, 10, 10, 10, 10, 10, 500_000):
        game.bet(amount).play("stand")
    table = record(game)
    drawn = chart.chart_of(table, list(table.standings.all()), 1, 7)
    heights = [point.y for point in drawn.series[0].points]
    assert drawn.is_compressed
    assert heights[0] - heights[6] > 10
    assert all(0 <= y <= 100 for y in (*heights, *(tick.position for tick in drawn.amounts)))
    assert 3 <= len(drawn.amounts) <= chart.AMOUNT_TICKS


def test_a_retired_shoe_says_which_cards_went_to_which_round(client):
    game = play_at_random(Game(penetration=50, seats=1), 9)
    table = record(game)
    shoe = table.shoes.order_by("round_number").first()
    spans = client.get(f"/t/{table.code}/shoes/{shoe.round_number}/rounds.json").json()["rounds"]
    assert [span["round"] for span in spans] == list(range(1, shoe.round_number + 1))
    assert [span["offset"] for span in spans] == [0, *(span["offset"] + span["cards"] for span in spans[:-1])]
    assert client.get(f"/t/{table.code}/shoes/1/rounds.json").status_code == 404
