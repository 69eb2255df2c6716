"""The glue around Slotkeeper, a booking engine that lives in PostgreSQL."""
