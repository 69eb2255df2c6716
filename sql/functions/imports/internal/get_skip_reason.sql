-- Why a row of bookings would occupy nothing, or null. It needs only the cells that could be parsed, so a past or
-- cancelled row is skipped even if its service no longer exists or another of its cells is invalid.
create or replace function booking_core.get_skip_reason(p_fields jsonb)
returns text
language plpgsql stable
as $$
declare
  v_start text := p_fields ->> 'starts_at';
  v_now   timestamptz := booking_core.get_current_time();
begin
  if p_fields ->> 'status' = 'cancelled' or p_fields ->> 'cancelled' = 'true' then
    return 'the booking is cancelled';
  elsif p_fields ->> 'all_day' = 'true' then
    return 'it is an all-day event';
  -- The row's zone is not resolved yet, and no zone is more than 12 hours behind UTC. import_booking checks exactly.
  elsif length(v_start) >= 19 and left(v_start, 19)::timestamp + interval '12 hours' <= v_now at time zone 'UTC' then
    return 'the booking is in the past';
  elsif p_fields ->> 'status' = 'pending' then
    return 'the booking is not confirmed. To import it, pass --map "STATUS=confirmed"';
  end if;

  return null;
end
$$;
