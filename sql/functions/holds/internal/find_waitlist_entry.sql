create or replace function booking_core.find_waitlist_entry(p_caller booking_core.caller, p_id uuid)
returns booking_data.waitlist_entries
language plpgsql stable
as $$
declare
  v_entry booking_data.waitlist_entries;
begin
  select * into v_entry from booking_data.waitlist_entries w where w.tenant = p_caller.tenant and w.id = p_id;
  if not found or (case p_caller.role
    when 'waitlist' then p_caller.id = v_entry.id
    when 'customer' then p_caller.id = v_entry.customer_id
    else booking_core.can_access_location(p_caller, v_entry.location)
  end) is not true then
    perform booking_core.raise_error('not_found');
  end if;

  return v_entry;
end
$$;
