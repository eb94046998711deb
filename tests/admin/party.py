"""A table played through the gateway, and ways to read the admin's pages."""

import html
import re
from html.parser import HTMLParser

from django.contrib.admin.models import LogEntry
from django.utils.html import strip_tags

from tables.engine import commands
from tables.engine.rules import Rules, with_options
from tables.live import gateway
from tables.models import Table

NAMES = ["pobi", "김철수", "<b>x</b>"]
# Dealt to two: pobi wins with 20 against the dealer's 19, and 김철수 loses with 17. The hole card is 9C.
ROUND = "TS TH 9C KS 7H TC "


class Party:
    """Player `p<n>` sits in seat n with 1,000 chips, and `p0` hosts."""

    def __init__(self, cards="", players=2, name="Friday", **options):
        rules = with_options(
            Rules(), {"starting_stack": 1000, "bet_seconds": 0, "turn_seconds": 0, **options}
        )
        row = gateway.create_table(rules=rules, host="p0", name=name, cards=cards.split())
        self.pk, self.code = row.pk, row.code
        self.url = f"/admin/tables/table/{self.pk}/"
        for number in range(players):
            self.do(commands.Sit(NAMES[number]), f"p{number}")

    @property
    def row(self):
        return Table.objects.get(pk=self.pk)

    @property
    def state(self):
        return gateway.read(self.code)

    def do(self, command, player):
        return gateway.submit(self.code, command, player).table

    def operate(self, command):
        return self.do(command, commands.OPERATOR)

    def bet(self, amount=100):
        state = self.state
        for seat in state.seats:
            self.do(commands.Bet(seat.number, state.round, amount), seat.player)
        return self

    def finish_round(self):
        state = self.state
        while seat := next((seat for seat in state.seats if seat.prompt), None):
            action = "decline" if state.phase == "insurance" else "stand"
            state = self.do(commands.Act(seat.number, seat.prompt, action), seat.player)
        return self

    def record(self):
        gateway.record_queued()
        return self


def text_of(response):
    return re.sub(r"\s+", " ", html.unescape(strip_tags(response.text.replace("><", "> <"))))


def notices(response):
    return [str(message) for message in response.context["messages"]]


class _Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._select = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self._select] = attrs["value"]
        elif tag == "input" and "name" in attrs and attrs.get("type") != "submit":
            if attrs.get("type") != "checkbox":
                self.values[attrs["name"]] = attrs.get("value", "")
            elif "checked" in attrs:
                self.values[attrs["name"]] = "on"


def form_of(response):
    """What a browser would send from the page, untouched."""
    inputs = _Inputs()
    inputs.feed(response.text)
    return inputs.values


def logged():
    return list(LogEntry.objects.order_by("pk").values_list("change_message", flat=True))
