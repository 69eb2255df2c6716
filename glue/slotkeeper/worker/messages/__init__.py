"""Renders and delivers the messages that SQL queues, with one adapter for each external service."""
