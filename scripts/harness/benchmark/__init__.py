"""Starts its own servers and plays real rounds over real sockets. docs/performance.md has the figures."""
