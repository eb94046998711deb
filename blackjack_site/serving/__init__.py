"""What stands between the network and the game: servers, proxies, limits and static files."""
