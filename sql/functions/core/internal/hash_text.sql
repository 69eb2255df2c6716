create or replace function booking_core.hash_text(p_text text)
returns bytea
language sql stable
as $$
  select sha256(convert_to(p_text, 'UTF8'))
$$;
