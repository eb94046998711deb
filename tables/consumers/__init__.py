"""The WebSocket edge: who is connecting, what they send, and getting frames to them."""
