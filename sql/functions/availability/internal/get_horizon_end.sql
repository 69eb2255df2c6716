-- Returns the end of the local day that is p_horizon_days after p_now. Starts before it are on sale.
create or replace function booking_core.get_horizon_end(p_horizon_days integer, p_time_zone text, p_now timestamptz)
returns timestamptz
language sql immutable
as $$
  select ((p_now at time zone p_time_zone)::date + p_horizon_days + 1)::timestamp at time zone p_time_zone
$$;
