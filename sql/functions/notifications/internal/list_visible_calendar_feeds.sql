-- Lists the unrevoked feeds that p_caller can see: all for an owner, those of their own bookings for a customer, and
-- otherwise those that the caller's key created.
create or replace function booking_core.list_visible_calendar_feeds(p_caller booking_core.caller)
returns setof booking.calendar_feed
language sql stable
as $$
  select f.id, f.resource, f.location, f.customer_id, null::text, null::text
  from booking_data.calendar_feeds f
  where f.tenant = p_caller.tenant and f.revoked_at is null
    and (p_caller.role = 'owner' or f.key_id = p_caller.id or f.customer_id = p_caller.id)
$$;
