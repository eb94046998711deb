"""Getting frames, chat and the lobby's list to the sockets that this process has open."""
