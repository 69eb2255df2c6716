"""A seeded search for short sequences of operations that violate invariant A, B or C."""
