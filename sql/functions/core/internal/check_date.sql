-- Validates p_value and returns its midnight in UTC. The date type has a wider range than timestamp, so a plain cast
-- could overflow.
create or replace function booking_core.check_date(p_value date, p_field text)
returns timestamptz
language sql stable
as $$
  select booking_core.check_instant(
    (case when p_value > '9999-12-31' then 'infinity' else p_value end)::timestamp at time zone 'UTC', p_field
  )
$$;
