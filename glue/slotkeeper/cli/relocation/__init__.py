"""Moves, exports and imports all the rows of a tenant."""
