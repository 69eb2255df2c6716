-- Returns an error for each key of the object p_value that is not in p_allowed_keys. p_field is the object's path.
create or replace function booking_core.list_unknown_key_errors(p_value jsonb, p_field text, p_allowed_keys text[])
returns booking_core.venue_error[]
language plpgsql stable
as $$
begin
  return array(
    select booking_core.build_venue_error(
      concat_ws('.', p_field, left(k, 80)), 'is not known. Expected: ' || array_to_string(p_allowed_keys, ', '),
      'unknown_field'
    )
    from jsonb_object_keys(p_value) k
    where k <> all (p_allowed_keys)
    order by k
    limit 1000
  );
end
$$;
