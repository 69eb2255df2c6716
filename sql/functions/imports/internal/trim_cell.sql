-- Null for an empty cell. No-break spaces become plain ones, so that a typed search finds the text.
create or replace function booking_core.trim_cell(p_cell text)
returns text
language sql immutable
as $$
  select nullif(btrim(translate(p_cell, e'\u00a0\u202f', '  '), e' \t\r\n\u200b\u3000\ufeff'), '')
$$;
