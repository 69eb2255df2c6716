create or replace function booking_core.check_list(p_value text[], p_field text)
returns text[]
language plpgsql stable
as $$
begin
  if array_ndims(p_value) > 1 then
    perform booking_core.raise_field_error(p_field, 'must be a list of strings');
  elsif cardinality(p_value) > 10000 then
    perform booking_core.raise_field_error(p_field, 'must have at most 10000 items');
  end if;

  return p_value;
end
$$;
