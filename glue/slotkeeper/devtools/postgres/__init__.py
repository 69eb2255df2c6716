"""A private PostgreSQL cluster for the demo, the tests and the benchmark."""
