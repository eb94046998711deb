"""Clubs and their members."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import DELETION
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from tables.admin import commanding, formats
from tables.admin.bulk import BulkAdmin
from tables.admin.listing import ReadOnlyAdmin, WhenFilter
from tables.clubs import membership, owning, standings
from tables.engine.refusal import Refusal
from tables.models import Club, Member
from tables.models.codes import find_code
from tables.protocol import explain

SHOWN_EVENINGS = 20


class ClubForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # As in EditTableForm, so that saving a new name does not undo a change of owner made meanwhile.
        for field in self.fields.values():
            field.show_hidden_initial = True
        if isinstance(owner := self.fields.get("owner"), forms.ModelChoiceField):
            owner.queryset = self.instance.members.filter(has_left=False).order_by("name")

    def clean_name(self) -> str:
        try:
            return membership.club_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(explain(refusal)) from None


@admin.register(Club)
class ClubAdmin(BulkAdmin):
    deletion_warning = "Its members, points and champions are erased. Its tables and tournaments stay."
    form = ClubForm
    actions = ("replace_link", "end_season", "delete_selected")
    fields = ("name", "owner", "link", "season", "season_standings", "latest_evenings")
    readonly_fields = ("link", "season", "season_standings", "latest_evenings")
    list_display = ("name", "code", "season", "member_count", "last_changed")
    list_filter = (("changed_at", WhenFilter),)
    ordering = ("-changed_at",)
    search_fields = ("name",)
    search_help_text = "A code, a link, a club's name or a member's name."

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.annotate(member_count=Count("members", filter=Q(members__has_left=False)))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Club], search_term: str
    ) -> tuple[QuerySet[Club], bool]:
        if term := search_term.strip():
            joined = Member.objects.filter(name__icontains=term).values("club")
            queryset = queryset.filter(
                Q(code=find_code(term) or "") | Q(name__icontains=term) | Q(pk__in=joined)
            )
        return queryset, False

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        """Saves only what was edited, and none of the columns that the club's own pages change."""
        if "name" in form.changed_data:
            with membership.changing(obj.pk) as club:
                club.name = obj.name
        if "owner" in form.changed_data and obj.owner:
            owning.hand_over(obj.owner)

    def erase(self, request: HttpRequest, row: Club) -> None:
        commanding.log(request, row, row.code, "Deleted the club.", DELETION)
        row.delete()

    @admin.action(permissions=["change"], description="Replace the links of selected clubs")
    def replace_link(self, request: HttpRequest, rows: QuerySet[Club]) -> HttpResponse | None:
        explanation = "The old link then works for members only."
        verbs = ("Replace the link of", "Replaced the link of")
        return self.ask_then_do(
            request, rows, lambda club: owning.replace_link(club, club.code), verbs, explanation
        )

    @admin.action(permissions=["change"], description="Start a new season in selected clubs")
    def end_season(self, request: HttpRequest, rows: QuerySet[Club]) -> HttpResponse | None:
        explanation = "The leader becomes a past champion, and everyone starts again with no points."
        verbs = ("Start a new season in", "Started a new season in")
        return self.ask_then_do(
            request, rows, lambda club: owning.end_season(club, club.season), verbs, explanation
        )

    @admin.display
    def link(self, row: Club) -> str:
        return formats.link(row.get_absolute_url(), row.code)

    @admin.display(description="members", ordering="member_count")
    def member_count(self, row: Any) -> str:
        return formats.link(formats.list_url(Member, club__id__exact=row.pk), row.member_count)

    @admin.display(description="last changed (UTC)", ordering="changed_at")
    def last_changed(self, row: Club) -> str | None:
        return formats.timestamp(row.changed_at)

    @admin.display(description="standings")
    def season_standings(self, row: Club) -> str:
        rows = [
            (
                line.rank,
                formats.player_link(line.member.player_id or "", line.member.name),
                line.points,
                line.tournaments,
                line.wins,
            )
            for line in standings.of_season(row)
        ]
        return formats.grid(["Rank", "Member", "Points", "Tournaments", "Wins"], rows)

    @admin.display
    def latest_evenings(self, row: Club) -> str:
        evenings = row.evenings.select_related("table", "tournament").order_by("-started_at")[:SHOWN_EVENINGS]
        rows = [
            (
                formats.timestamp(each.started_at),
                formats.tournament_link(each.tournament)
                if each.tournament
                else each.table and formats.table_link(each.table),
                "Tournament" if each.tournament else "Table",
            )
            for each in evenings
        ]
        return formats.grid(["Started (UTC)", "Evening", "Kind"], rows) if rows else "None"


@admin.register(Member)
class MemberAdmin(BulkAdmin, ReadOnlyAdmin):
    deletion_warning = (
        "They leave the club, and get their points back if they join again. An owner's club passes to "
        "whoever joined first, and a club with no members left is erased."
    )
    actions = ("delete_selected",)
    fields = list_display = ("name", "club", "player", "joined_at")
    list_select_related = ("club", "player")
    ordering = ("-pk",)
    search_fields = ("name", "club__name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return Member.objects.filter(has_left=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Member], search_term: str
    ) -> tuple[QuerySet[Member], bool]:
        named, may_repeat = super().get_search_results(request, queryset, search_term)
        return named | queryset.filter(club__code=find_code(search_term) or ""), may_repeat

    def erase(self, request: HttpRequest, row: Member) -> None:
        commanding.log(request, row.club, row.club.code, f"Removed {row.name}.")
        membership.leave(row)
