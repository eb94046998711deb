"""Starts and supervises Redis and the workers."""
