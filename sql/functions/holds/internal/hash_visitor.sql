-- Returns the key under which max_visitor_holds is counted, or null for staff and backends, which have no limit.
create or replace function booking_core.hash_visitor(
  p_caller booking_core.caller, p_visitor text, p_contact booking.contact
)
returns bytea
language sql stable
as $$
  select case when not booking_core.is_staff(p_caller.role)
    then booking_core.hash_lock_key(p_caller, 'visitor', coalesce(p_caller.id::text, p_visitor, p_contact.email))
  end
$$;
