create or replace function booking_core.check_attendees(p_names text[], p_guests integer)
returns text[]
language plpgsql stable
as $$
begin
  if cardinality(p_names) > p_guests then
    perform booking_core.raise_field_error('attendees', 'must have no more names than there are guests');
  end if;

  return array(select booking_core.check_name(n, 'attendees') from unnest(p_names) n);
end
$$;
