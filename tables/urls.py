"""Every HTTP route of the game. docs/protocol.md describes them, and routing.py has the sockets."""

from django.urls import path, re_path

from tables.views import (
    api,
    history,
    lobby,
    metrics,
    move,
    play_again,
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
    # History
    path("t/<str:code>/recap/", history.recap, name="recap"),
    path("t/<str:code>/ledger.csv", history.ledger, name="ledger"),
    path("t/<str:code>/rounds/", history.rounds, name="rounds"),
    path("t/<str:code>/rounds/<int:number>/", replay.replay, name="replay"),
    path("t/<str:code>/shoes/", history.shoes, name="shoes"),
    path("me/", history.me, name="me"),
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
    path("api/edge/", api.edge, name="api_edge"),
    path("healthz", api.health, name="health"),
    path("metrics", metrics.metrics, name="metrics"),
    # Messengers often include the bracket, full stop or Korean particle that follows a link.
    re_path(
        r"^(?P<address>(?:t|tournaments|move)/[A-Za-z0-9_/-]+?)[^A-Za-z0-9_/-][^A-Za-z0-9]*\Z",
        lobby.without_trailing_text,
    ),
    re_path(
        r"^(?P<address>(?:t|tournaments)/[A-Za-z0-9]{12})/?[^A-Za-z0-9/][^/]*\Z", lobby.without_trailing_text
    ),
]
