-- Raises the first of p_errors, with the first 1,000 in the problem's `errors`. Does nothing if p_errors is empty.
create or replace function booking_core.raise_venue_errors(p_errors booking_core.venue_error[])
returns void
language plpgsql stable
as $$
begin
  if cardinality(p_errors) > 0 then
    perform booking_core.raise_error(
      (p_errors[1]).code, (p_errors[1]).detail,
      jsonb_build_object('field', (p_errors[1]).field, 'errors', p_errors[:1000])
    );
  end if;
end
$$;
