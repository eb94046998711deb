"""How the game is configured, started and served."""
