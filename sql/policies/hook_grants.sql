-- The owner of a hook owns its wrapper, but has no privilege on this schema, and so cannot alter the wrapper.
grant usage on schema booking_hooks to slotkeeper_definer;
