"""The Channels consumers: they check who is connecting, read commands, and send frames."""
