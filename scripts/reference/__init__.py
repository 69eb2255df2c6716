"""Renders the generated pages of docs/reference."""
