"""Backups: the database and the secret key in one zip file."""
