"""Amounts, cards and links as the admin shows them."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from urllib.parse import urlencode

from django.contrib.admin.utils import quote
from django.db.models import Model
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tables.engine.cards import Card, total
from tables.engine.money import chips
from tables.models import Table, Tournament

SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def amount(amount_tenths: int) -> str:
    return f"{chips(amount_tenths):,}"


def net(amount_tenths: int) -> SafeString:
    if not amount_tenths:
        return SafeString("0")
    return format_html(
        '<span class="{}">{}</span>', "gain" if amount_tenths > 0 else "loss", f"{chips(amount_tenths):+,}"
    )


def cards(held: Iterable[Card | None]) -> SafeString:
    """None is a card that lies face down."""
    faces = (
        (card[1], card[0].replace("T", "10") + SUITS[card[1]]) if card else ("hidden", "?") for card in held
    )
    return format_html(
        '<span class="cards">{}</span>', format_html_join(" ", '<b class="suit-{}">{}</b>', faces)
    )


def hand(held: Sequence[Card]) -> SafeString:
    return format_html("{}&nbsp;{}", cards(held), total(held).points)


def words(identifier: str) -> str:
    return identifier.replace("_", " ").capitalize()


def result(outcome: str, rank: str) -> str:
    return words(", ".join(part for part in (outcome, rank) if part not in ("", "total")))


def timestamp(when: datetime | None) -> str | None:
    return f"{when:%Y-%m-%d %H:%M:%S}" if when else None


def link(url: str, text: object) -> SafeString:
    return format_html('<a href="{}">{}</a>', url, text)


def control_url(table: Table) -> str:
    return reverse("admin:tables_table_control", args=[table.pk])


def table_link(table: Table) -> SafeString:
    return link(control_url(table), table)


def tournament_link(tournament: Tournament) -> SafeString:
    return link(reverse("admin:tables_tournament_change", args=[tournament.pk]), tournament)


def list_url(model: type[Model], **filters: object) -> str:
    return f"{reverse(f'admin:tables_{model._meta.model_name}_changelist')}?{urlencode(filters)}"


def player_link(player_id: str, text: str) -> SafeString:
    return link(reverse("admin:tables_player_change", args=[quote(player_id)]), text)


def grid(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> SafeString:
    return render_to_string("admin/tables/grid.html", {"headings": headings, "rows": rows})
