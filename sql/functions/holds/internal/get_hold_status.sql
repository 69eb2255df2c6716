create or replace function booking_core.get_hold_status(p_hold booking_data.holds, p_now timestamptz)
returns text
language sql immutable
as $$
  select case when p_hold.status = 'active' and p_hold.expires_at <= p_now then 'expired' else p_hold.status end
$$;
