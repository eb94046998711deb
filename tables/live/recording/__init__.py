"""Writing finished play to the database, and reading a table's last checkpoint back."""
