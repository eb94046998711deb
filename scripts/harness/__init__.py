"""Real servers and clients, for the tests, the soak and the benchmark."""
