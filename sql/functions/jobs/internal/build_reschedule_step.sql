create or replace function booking_core.build_reschedule_step(p_next_run_at timestamptz)
returns booking_core.job_step
language sql immutable
as $$
  select null::jsonb, p_next_run_at, null::text
$$;
