-- Locks the waiting entries' candidate resources and creates their offers, after time on p_resources has gone on sale.
create or replace function booking_core.serve_waitlist(
  p_caller booking_core.caller, p_resources text[], p_from timestamptz, p_to timestamptz
)
returns void
language plpgsql
as $$
begin
  if exists (select from booking_core.list_overlapping_waitlist_entries(p_caller.tenant, p_resources, p_from, p_to))
  then
    perform booking_core.lock_resources(
      p_caller.tenant, booking_core.list_waitlist_lock_resources(p_caller.tenant, p_resources, p_from, p_to)
    );
    perform booking_core.create_waitlist_offers(p_caller, p_resources, p_from, p_to);
  end if;
end
$$;
