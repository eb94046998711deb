"""The rules of the game as a pure library: no Django, Redis, clock or randomness.

`transitions.apply` takes a table and a command and returns the next table. `view` says what may be seen.
Money is counted in tenths of a chip and time in milliseconds; names end in their unit.
"""
