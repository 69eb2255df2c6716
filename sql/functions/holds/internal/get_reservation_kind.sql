create or replace function booking_core.get_reservation_kind(p_hold booking_data.holds)
returns text
language sql immutable
as $$
  select case
    when p_hold.booking_id is not null then 'booking'
    when p_hold.status = 'reserved' then 'occurrence'
    else 'hold'
  end
$$;
