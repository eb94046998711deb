"""Tables in play: their state in Redis, and the background work of each server process.

Start at `coordinator.py`. docs/architecture.md follows one action all the way through.
"""
