-- Another product's booking status, as confirmed, pending or cancelled.
create or replace function booking_core.parse_status_cell(p_text text, p_field text)
returns text
language plpgsql stable
as $$
declare
  v_status text := booking_core.normalize_search_text(p_text);
begin
  if v_status ~ '^(accepted|active|approved|booked|checkedin|completed?|confirmed|paid|scheduled|unpaid|upcoming)$' then
    return 'confirmed';
  elsif v_status ~ '^(pending|requested|tentative|unconfirmed|waitlist(ed)?)$' then
    return 'pending';
  elsif v_status !~ '^(late)?cancell?ed|^(declined|deleted|expired|noshow|rejected)' then
    perform booking_core.raise_field_error(p_field, format(
      'is not a known status. Pass --map "%1$s=confirmed" or --map "%1$s=cancelled"', left(p_text, 60)
    ));
  end if;

  return 'cancelled';
end
$$;
