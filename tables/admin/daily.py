"""Attempts at the daily ten."""

from django.contrib import admin

from tables.admin.listing import ReadOnlyAdmin
from tables.models import DailyAttempt


@admin.register(DailyAttempt)
class DailyAttemptAdmin(ReadOnlyAdmin):
    """The answers are left out, so that an operator who plays has not seen other people's."""

    fields = list_display = ("ten", "player", "answered", "finished", "started_at")
    list_filter = ("finished",)
    list_select_related = ("ten", "player")
    ordering = ("-pk",)
    search_fields = ("player__id", "player__name")

    @admin.display
    def answered(self, row: DailyAttempt) -> int:
        return len(row.actions)
