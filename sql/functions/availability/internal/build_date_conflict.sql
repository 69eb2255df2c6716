-- Returns a one-element array that describes an unavailable date, for check_date_conflicts. p_problem is the DETAIL of
-- the error that the date raised.
create or replace function booking_core.build_date_conflict(p_date date, p_starts_at timestamptz, p_problem text)
returns jsonb
language sql stable
as $$
  select jsonb_build_array(
    jsonb_build_object('date', p_date, 'starts_at', p_starts_at, 'code', p_problem::jsonb -> 'code') || case
      when p_problem::jsonb ->> 'code' = 'rule_violation'
        then jsonb_build_object('detail', p_problem::jsonb -> 'detail')
      else '{}'
    end
  )
$$;
