create or replace function booking_core.build_failure_step(p_reason text)
returns booking_core.job_step
language sql immutable
as $$
  select null::jsonb, null::timestamptz, coalesce(p_reason, 'No reason was given.')
$$;
