"""A pytest plugin for applications that are built on Slotkeeper. See docs/guides/testing.md."""

pytest_plugins = ["slotkeeper.testing.fixtures"]
