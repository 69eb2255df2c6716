-- The only source of the current time. Call it after taking locks, because a hold can expire during a lock wait. Test
-- databases replace this function; production has no way to change its result. db/preflight.py compares the body
-- with a copy of it, so an edit here makes the servers of earlier releases reject the database.
create or replace function booking_core.get_current_time()
returns timestamptz
language sql volatile
as $$
  select pg_catalog.clock_timestamp()
$$;
