create or replace function booking_core.escape_regexp(p_text text)
returns text
language sql immutable
as $$
  select regexp_replace(p_text, '([!-/:-@[-`{-~])', '\\\1', 'g')
$$;
