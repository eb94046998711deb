"""Talking to Redis: key names, connections, Lua scripts and rate-limit counters."""
