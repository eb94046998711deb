"""Finding the table that an address names."""

from django.http import Http404

from tables.engine.checkpoints import checkpoint_of
from tables.live import gateway
from tables.live.errors import DATABASE_OUTAGES
from tables.models import Table
from tables.models.codes import find_code


def table_or_404(code: str) -> Table:
    table = Table.objects.filter(code=find_code(code) or "").first()
    if table is None:
        raise Http404("There is no such table.")
    return table


def playable_table_or_404(code: str) -> Table:
    """With the database down, an unsaved stand-in from Redis, so that a refresh costs nobody a hand."""
    try:
        return table_or_404(code)
    except DATABASE_OUTAGES:
        stand_in = Table(code=find_code(code) or "")
        stand_in.take(checkpoint_of(gateway.read(stand_in.code)))
        return stand_in
