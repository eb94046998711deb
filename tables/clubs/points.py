"""What a tournament is worth to those who played it."""

from tables.tournaments.state import Tournament


def by_entry(finished: Tournament) -> dict[int, int]:
    """One point, and one more for each person placed below. Bots give and get none.

    Someone who was removed has not finished, and gets none, but is still a person placed below the others.
    """
    people = sorted((each for each in finished.entrants if not each.bot), key=lambda each: -(each.place or 0))
    return {each.entry: 1 + below for below, each in enumerate(people) if each.entry not in finished.removed}
