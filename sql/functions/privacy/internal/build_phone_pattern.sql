-- Returns a regular expression for p_phone with any spacing and any country or trunk code. Returns null for fewer than
-- 6 digits, as in the placeholders 0, - and n/a.
create or replace function booking_core.build_phone_pattern(p_phone text)
returns text
language sql stable
as $$
  select '[+(]?(?:[0-9][ ()./-]*){0,7}' || array_to_string(string_to_array(right(n.digits, 8), null), '[ ()./-]*')
  from regexp_replace(p_phone, '[^0-9]', '', 'g') n (digits)
  where length(n.digits) >= 6
$$;
