-- Validates an amount and returns it as a decimal string in major units, with all of the currency's decimals, so that
-- list_venue_changes reports it in the file's notation.
create or replace function booking_core.parse_decimal_amount(p_value jsonb, p_field text, p_currency text)
returns text
language plpgsql stable
as $$
declare
  v_currency    record := booking_core.get_currency_rules(p_currency);
  v_text        text := btrim(p_value #>> '{}');
  v_minor_units numeric;
begin
  if jsonb_typeof(p_value) <> 'string' or v_text !~ '^[0-9]{1,12}(\.[0-9]{1,6})?$' then
    perform booking_core.raise_field_error(
      p_field,
      'must be an amount in quotes, like "1250.00": a point for decimals, and no sign, symbol or thousands separator'
    );
  end if;

  v_minor_units := v_text::numeric * 10::numeric ^ v_currency.decimals;
  -- Reject excess decimals even if they are zeros: "3.000" yen means 3,000 in some locales and 3 in others.
  if v_minor_units % v_currency.step <> 0 or scale(v_text::numeric) > greatest(v_currency.decimals, 2) then
    perform booking_core.raise_field_error(p_field, format('has more decimals than can be charged in %s', p_currency));
  elsif v_minor_units > v_currency.maximum then
    perform booking_core.raise_field_error(p_field, 'exceeds the maximum amount of one payment');
  end if;

  return round(v_text::numeric, v_currency.decimals)::text;
end
$$;
