"""A seeded random workload, and an independent model that checks the resulting state.

See docs/reference/reliability.md.
"""
