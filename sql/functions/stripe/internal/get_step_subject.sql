create or replace function booking_core.get_step_subject(p_response jsonb)
returns text
language sql immutable
as $$
  select nullif(split_part(p_response ->> 'step', ' ', 2), '')
$$;
