"""Ways to run work without blocking the event loop: tasks, threads and child processes."""
