"""The operator's pages. Importing a module registers its models."""

from django.contrib import admin

from tables.admin import clubs, daily, ledger, players, rounds, set_aside, table, tournaments
from tables.admin.sign_in import LimitedSignInForm

__all__ = ["clubs", "daily", "ledger", "players", "rounds", "set_aside", "table", "tournaments"]

admin.site.site_header = admin.site.site_title = "Blackjack admin"
admin.site.index_title = "Home"
admin.site.enable_nav_sidebar = False  # the lists need the full width, so the links are in the header
admin.site.login_form = LimitedSignInForm
