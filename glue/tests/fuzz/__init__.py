"""The tests of `make fuzz`. They run without a worker.

The files are named fuzz_*.py, so `make test` does not collect them.
"""
