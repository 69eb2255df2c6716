"""Reads the busy times of external ICS calendars."""
