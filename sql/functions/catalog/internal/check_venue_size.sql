-- Raises an error if p_value has over 1,000,000 bytes as jsonb, unless it is no larger than p_previous_value. A venue
-- that the operator made larger than the limit can therefore be edited, but cannot grow.
create or replace function booking_core.check_venue_size(
  p_value jsonb, p_field text, p_previous_value jsonb default null
)
returns void
language plpgsql stable
as $$
begin
  -- The empty path makes an uncompressed copy.
  if pg_column_size(p_value #> '{}') > greatest(1000000, pg_column_size(p_previous_value #> '{}')) then
    perform booking_core.raise_venue_errors(
      array[booking_core.build_venue_error(p_field, 'must have at most 1000000 bytes')]
    );
  end if;
end
$$;
