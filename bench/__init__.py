"""Benchmarks Slotkeeper against the yardstick. `make bench ARGS=--help` lists the scenarios and options."""
