"""Clubs. `points` is the rule, and needs no database. The other modules change and read a club's rows.

Every change takes the lock on the club's row first, so limits and unique names hold across workers.
"""
