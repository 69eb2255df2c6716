-- The codes of p_type that p_text may mean, after --map. An exact code is preferred, then a match in any letter case,
-- then one without accents, punctuation and spaces.
create or replace function booking_core.find_codes(p_import booking_core.import, p_type text, p_text text)
returns text[]
language plpgsql immutable
as $$
declare
  v_text text := coalesce(p_import.mappings ->> lower(p_text), p_text);
begin
  return array(select jsonb_array_elements_text(coalesce(
    p_import.catalog #> array[p_type, '=' || v_text],
    p_import.catalog #> array[p_type, '^' || lower(v_text)],
    p_import.catalog #> array[p_type, '~' || booking_core.normalize_search_text(v_text)]
  )));
end
$$;
