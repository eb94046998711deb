"""How long the servers wait for a client or a worker. docs/limits.md lists these."""

# For a whole request to arrive, or for a client to read any of what it was sent.
IDLE_HTTP_SECONDS: float = 75
# For an answer to our close frame. With less, a slow client is reset before it has read the code.
CLOSING_SECONDS: float = 10
DOWNLOAD_SECONDS: float = 120
DOWNLOAD_QUEUE_SECONDS: float = 10
# A worker whose event loop has not turned for this long is replaced.
FROZEN_SECONDS: float = 30
