-- The step key of p_response has the format "<name> <subject id>".
create or replace function booking_core.get_step_name(p_response jsonb)
returns text
language sql immutable
as $$
  select split_part(p_response ->> 'step', ' ', 1)
$$;
