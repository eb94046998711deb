"""The rules of a tournament. Like the engine, this has no Django, Redis, clock or randomness.

`transitions.apply` takes a tournament and a command and returns the next tournament. `places` ranks the
entrants, `stages` seats them, and `view` says what may be seen. `tables/live/tournaments` runs it all.
"""
