-- "E-mail", "email" and "EMAIL " are one label. "Paid?" and "Paid" are two.
create or replace function booking_core.normalize_label(p_label text)
returns text
language sql immutable
as $$
  select lower(regexp_replace(normalize(p_label, nfkc), '[\s_.:*()/"\ufeff-]', '', 'g'))
$$;
