"""Every HTTP route of the game. docs/protocol.md describes them, and routing.py has the sockets."""

from django.urls import path, re_path

from tables.views import (
    api,
    club,
    club_api,
    club_owner,
    history,
    lobby,
    me,
    metrics,
    move,
    play_again,
    private_links,
    replay,
    rules,
    table,
    tournament,
    tournament_api,
)

urlpatterns = [
    # Getting to a table
    path("", lobby.lobby, name="lobby"),
    path("play/", lobby.play_now, name="play_now"),
    path("join/", lobby.join, name="join"),
    path("move/<str:token>/", move.move, name="move"),
    # A table
    path("t/<str:code>/", table.table_page, name="table"),
    path("t/<str:code>/tv/", table.tv_page, name="tv"),
    path("t/<str:code>/qr.svg", table.invite_qr, name="table_qr"),
    path("t/<str:code>/rules/", rules.rules_page, name="rules"),
    # A tournament
    path("tournaments/", tournament.host, name="host_tournament"),
    path("tournaments/<str:code>/", tournament.page, name="tournament"),
    path("tournaments/<str:code>/tv/", tournament.tv_page, name="tournament_tv"),
    path("tournaments/<str:code>/qr.svg", tournament.invite_qr, name="tournament_qr"),
    # A club
    path("clubs/new/", club.new_club, name="new_club"),
    path("clubs/<str:code>/", club.page, name="club"),
    path("clubs/<str:code>/now/", club.being_played, name="club_now"),
    path("clubs/<str:code>/start/", club.start_evening, name="club_start"),
    path("clubs/<str:code>/leave/", club.leave, name="club_leave"),
    path("clubs/<str:code>/standings.csv", club.standings_csv, name="club_csv"),
    path("clubs/<str:code>/qr.svg", club.invite_qr, name="club_qr"),
    path("clubs/<str:code>/manage/", club_owner.manage, name="club_manage"),
    path("clubs/<str:code>/manage/member-link/", club_owner.membership_link, name="club_member_link"),
    path("clubs/<str:code>/manage/<slug:what>/", club_owner.change, name="club_change"),
    # A player
    path("me/", me.me, name="me"),
    path("me/data.json", me.download, name="my_data"),
    path("me/delete/", me.delete, name="delete_me"),
    path("me/sign-out-others/", me.sign_out_others, name="sign_out_others"),
    path("link/", private_links.open_link, name="private_link"),
    # History
    path("t/<str:code>/recap/", history.recap, name="recap"),
    path("t/<str:code>/ledger.csv", history.ledger, name="ledger"),
    path("t/<str:code>/rounds/", history.rounds, name="rounds"),
    path("t/<str:code>/rounds/<int:number>/", replay.replay, name="replay"),
    path("t/<str:code>/shoes/", history.shoes, name="shoes"),
    path("recap/<str:token>/", history.shared_recap, name="shared_recap"),
    path("fairness/", history.fairness, name="fairness"),
    # For programs
    path("api/tables/", api.create_table, name="api_tables"),
    path("api/tables/<str:code>/rounds/", api.rounds, name="api_rounds"),
    path("api/tables/<str:code>/shoes/", api.shoes, name="api_shoes"),
    path("api/tables/<str:code>/move-links/", api.begin_move, name="api_moves"),
    path("api/tables/<str:code>/play-again/", play_again.play_again, name="api_play_again"),
    path("api/tables/<str:code>/tournament/", tournament_api.from_table, name="api_table_tournament"),
    path("api/tournaments/", tournament_api.create, name="api_tournaments"),
    path("api/tournaments/<str:code>/", tournament_api.standings, name="api_tournament"),
    path("api/tournaments/<str:code>/entrants/", tournament_api.enter, name="api_entrants"),
    path("api/tournaments/<str:code>/start/", tournament_api.start, name="api_start"),
    path("api/tournaments/<str:code>/rematch/", tournament_api.rematch, name="api_rematch"),
    path("api/clubs/", club_api.create, name="api_clubs"),
    path("api/clubs/<str:code>/", club_api.season, name="api_club"),
    path("api/clubs/<str:code>/members/", club_api.join, name="api_members"),
    path("api/me/device-links/", private_links.make_device_link, name="api_device_links"),
    path("api/me/recovery-link/", private_links.make_recovery_link, name="api_recovery_link"),
    path("api/edge/", api.edge, name="api_edge"),
    path("healthz", api.health, name="health"),
    path("metrics", metrics.metrics, name="metrics"),
    # Messengers often include the bracket, full stop or Korean particle that follows a link.
    re_path(
        r"^(?P<address>(?:t|tournaments|clubs|recap|move)/[A-Za-z0-9_/-]+?)[^A-Za-z0-9_/-][^A-Za-z0-9]*\Z",
        lobby.without_trailing_text,
    ),
    re_path(
        r"^(?P<address>(?:t|tournaments|clubs)/[A-Za-z0-9]{12})/?[^A-Za-z0-9/][^/]*\Z",
        lobby.without_trailing_text,
    ),
]
