"""Tournaments in play. No process owns one: it is a row in the database, changed under that row's lock.

`storage` changes the row, `store` calls it from the event loop, `director` keeps the tables in step and moves
the tournament on, and `rooms` gets the standings to sockets.
"""
