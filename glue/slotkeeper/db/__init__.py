"""Database connections, routing between databases, and migrations."""
