"""What has happened at the tables. The recorder writes these rows; live state is in Redis."""

from tables.models.club import Champion, Club, Evening, Finish, FormerClubCode, Member
from tables.models.daily import DailyAttempt, DailyTen
from tables.models.grades import Mistake, RoundGrade, Scorecard
from tables.models.ledger import LedgerEntry, Sitting, Standing
from tables.models.player import Device, Player, PrivateLink
from tables.models.rounds import Decision, Hand, Round, Shoe
from tables.models.set_aside import SetAsideRecord
from tables.models.table import Table
from tables.models.tournament import Entrant, Tournament

__all__ = [
    "Champion",
    "Club",
    "DailyAttempt",
    "DailyTen",
    "Decision",
    "Device",
    "Entrant",
    "Evening",
    "Finish",
    "FormerClubCode",
    "Hand",
    "LedgerEntry",
    "Member",
    "Mistake",
    "Player",
    "PrivateLink",
    "Round",
    "RoundGrade",
    "Scorecard",
    "SetAsideRecord",
    "Shoe",
    "Sitting",
    "Standing",
    "Table",
    "Tournament",
]
