"""Tournaments in the admin, the audit and the metrics."""

import pytest
from msgspec import json

from tables.engine import commands
from tables.engine.state import Person
from tables.live import gateway
from tables.live.redis_access import keys
from tables.live.tournaments import gateway as tournaments
from tables.live.tournaments import storage
from tables.models import Entrant, LedgerEntry, Player, Table, Tournament
from tables.operations.audit import audit
from tables.tournaments import formats
from tests.admin.party import NAMES, logged, notices, text_of

LIST = "/admin/tables/tournament/"


class Final:
    """Three entrants at one table. Nothing runs in the background, so `settle` stands in for the director."""

    def __init__(self):
        people = [Person(player=f"p{number}", name=name) for number, name in enumerate(NAMES)]
        row = tournaments.create(
            host="p0", name="Friday", rules=formats.rules_for("house", {}), rounds=3, entrants=people
        )
        self.pk, self.code, self.url = row.pk, row.code, f"{LIST}{row.pk}/change/"
        self.table = tournaments.submit(self.code, commands.Start(), "p0").tables[0].code

    def play_out(self):
        table = gateway.read(self.table)
        while table.setup.rounds_left:
            seat = next((seat for seat in table.seats if seat.prompt), None)
            seat = seat or next(seat for seat in table.seats if not seat.bet_tenths)
            command = (
                commands.Act(seat.number, seat.prompt, "stand")
                if seat.prompt
                else commands.Bet(seat.number, table.round, 100)
            )
            table = gateway.submit(self.table, command, seat.player).table
        return self.settle()

    def settle(self):
        gateway.record_queued()
        return storage.advance(self.code)

    def act(self, client, action, **fields):
        return client.post(
            LIST, {"action": action, "_selected_action": self.pk, "post": "yes", **fields}, follow=True
        )


@pytest.fixture
def final(live):
    return Final()


def findings():
    return [found.message for found in audit().discrepancies]


def test_the_list_the_page_the_control_room_and_the_metrics_show_it(operator, final, settings):
    assert "Friday" in text_of(operator.get(LIST, {"q": "김철", "phase": "finals"}))
    assert "Friday" not in text_of(operator.get(LIST, {"q": "nobody"}))
    page = operator.get(final.url)
    assert "김철수 Final 2nd 10,000" in text_of(page)
    assert "<b>x</b>" not in page.text
    assert "Finals, 3 entrants" in text_of(operator.get("/admin/tables/table/overview/"))
    settings.METRICS_TOKEN = "sesame"
    metrics = operator.get("/metrics", headers={"Authorization": "Bearer sesame"}).text
    assert 'blackjack_tournaments{phase="finals"} 1.0' in metrics


def test_its_page_opens_without_redis(operator, final, cut_off_redis):
    cut_off_redis()
    assert "Redis cannot be reached" in text_of(operator.get(final.url))


def test_the_operator_sees_no_sealed_amount(operator, final):
    seat = gateway.read(final.table).seats[0]
    control = f"/admin/tables/table/{Table.objects.get(code=final.table).pk}/control/?live"

    def seen_with(amount):
        gateway.submit(final.table, commands.Bet(0, 1, amount), seat.player)
        return [operator.get(url).text for url in (control, f"{final.url}?live")]

    assert seen_with(100) == seen_with(4321)
    assert "sealed" in seen_with(100)[0]


def test_pause_resume_announce_and_cancel_reach_its_tables(operator, final, live):
    assert "Pause 1 tournament" in text_of(
        operator.post(LIST, {"action": "pause", "_selected_action": final.pk})
    )
    final.act(operator, "pause")
    assert gateway.read(final.table).setup.paused_by == "operator"
    assert "finals, paused by the operator" in text_of(operator.get(LIST))
    final.act(operator, "resume")
    assert gateway.read(final.table).setup.paused_by is None
    final.act(operator, "announce", text="Ten minutes left")
    assert b"Ten minutes left" in live.lindex(keys.chat(final.code), 0)
    final.act(operator, "cancel")
    assert gateway.read(final.table).setup.closed
    assert final.settle().cancelled_by == "operator"
    assert "This tournament is over." in notices(final.act(operator, "pause"))[0]
    assert "This tournament is over." in notices(final.act(operator, "announce", text="Hello?"))[0]
    assert logged() == [
        f"{done} the tournament." for done in ("Paused", "Resumed", "Announced to", "Cancelled")
    ]
    assert (Tournament.objects.get().due_at, findings()) == (None, [])


def test_someone_who_may_only_look_changes_nothing(staff_with, final):
    looker = staff_with("view_tournament")
    assert "Cancel" not in text_of(looker.get(final.url))
    final.act(looker, "cancel")
    assert Tournament.objects.get().phase == "finals"
    assert staff_with("view_table").get(final.url).status_code == 403


def test_its_table_is_closed_and_deleted_only_with_it(operator, final, live):
    table = f"/admin/tables/table/{Table.objects.get().pk}/"
    assert "not possible at a tournament" in text_of(operator.post(f"{table}control/close/"))
    assert (
        "Delete the tournament instead"
        in notices(operator.post(f"{table}delete/", {"post": "yes"}, follow=True))[0]
    )
    final.act(operator, "delete_selected")
    gateway.record_queued()
    assert [model.objects.count() for model in (Tournament, Entrant, Table, LedgerEntry)] == [0] * 4
    assert [key for key in live.keys() if final.code.encode() in key or final.table.encode() in key] == []  # noqa: SIM118
    assert findings() == []


@pytest.mark.parametrize("is_finished", [False, True])
def test_a_deleted_player_leaves_no_id_behind_and_the_tournament_still_adds_up(operator, final, is_finished):
    places = [entrant.place for entrant in final.play_out().entrants] if is_finished else None
    operator.post("/admin/tables/player/p0/delete/", {"post": "yes"})
    finished = final.play_out()
    assert not Player.objects.filter(pk="p0").exists()
    assert '"p0"' not in Tournament.objects.get().state_json + Table.objects.get().checkpoint_json
    assert finished.entrants[0].place == (places[0] if is_finished else 3)
    assert (operator.get(f"/tournaments/{final.code}/").status_code, findings()) == (200, [])


def swap_places(state):
    state.entrants[0].place, state.entrants[1].place = state.entrants[1].place, state.entrants[0].place
    for entrant in state.entrants:
        Entrant.objects.filter(entry=entrant.entry).update(place=entrant.place)


DAMAGE = {
    "but has earned": swap_places,
    "differs from that table's ledger": lambda state: state.tables[0].result.update({1: (5, 5, 5)}),
    "has 2 seats in the finals": lambda state: state.tables[0].entries.append(1),
    "has 0 seats in the finals": lambda state: state.tables[0].entries.remove(1),
    "entrants' rows differ": lambda state: Entrant.objects.filter(entry=1).delete(),
    "tables' rows differ": lambda state: Table.objects.update(tournament=None),
}


@pytest.mark.parametrize("complaint", DAMAGE)
def test_the_audit_names_damage(final, complaint):
    state = final.play_out()
    assert (audit().tournaments, findings()) == (1, [])
    DAMAGE[complaint](state)
    Tournament.objects.update(state_json=json.encode(state).decode())
    assert any(complaint in found for found in findings())
