"""The operator's read-only tools: the audit, and an overview of what is in Redis."""
