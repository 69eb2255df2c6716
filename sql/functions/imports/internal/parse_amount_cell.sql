-- Parses an amount in a spreadsheet's display format, and returns it in minor units.
create or replace function booking_core.parse_amount_cell(p_text text, p_field text, p_currency text, p_decimal text)
returns bigint
language plpgsql stable
as $$
declare
  -- Only the code or symbol of p_currency is stripped, so any other symbol fails validation below. Shift_JIS and Korean
  -- code pages encode the yen and won signs as a backslash.
  v_currency_pattern text := p_currency || case
    when p_currency in ('USD', 'CAD', 'AUD', 'NZD', 'SGD', 'HKD', 'MXN', 'ARS', 'CLP', 'COP') then '|\$'
    when p_currency in ('DKK', 'NOK', 'SEK', 'ISK') then '|kr\.?'
    else case p_currency
      when 'EUR' then '|€' when 'GBP' then '|£' when 'JPY' then '|¥|円|\\' when 'KRW' then '|₩|\\'
      when 'INR' then '|₹' when 'BRL' then '|R\$' when 'PLN' then '|zł' when 'CZK' then '|Kč' when 'HUF' then '|Ft'
      when 'RON' then '|lei' when 'ILS' then '|₪' when 'THB' then '|฿' when 'PHP' then '|₱' when 'ZAR' then '|R'
      when 'MYR' then '|RM' when 'IDR' then '|Rp' else ''
    end
  end;
  v_text             text := regexp_replace(p_text, format('^(%1$s) *| *(%1$s)$', v_currency_pattern), '');
  v_decimal          text := p_decimal;
begin
  if v_decimal is null and v_text ~ '^[1-9][0-9]{0,2}[.,][0-9]{3}$' then
    perform booking_core.raise_field_error(
      p_field, 'could have a decimal mark or a thousands separator. Pass --decimal point or --decimal comma'
    );
  end if;

  v_decimal := coalesce(
    v_decimal, case when v_text ~ '^[^,]*,[0-9]+$' or v_text ~ '\..*\.' then 'comma' else 'point' end
  );
  if v_decimal = 'comma' then
    v_text := translate(v_text, ',.', '.,');
  end if;
  if v_text !~ '^([0-9]{1,12}|[1-9][0-9]{0,2}([, ''’][0-9]{3}){1,3})(\.[0-9]{1,6})?$' then
    perform booking_core.raise_field_error(p_field, format(
      'must be an amount in %s of zero or more, like %s', p_currency,
      case p_decimal when 'comma' then '1250,50' else '1250.50' end
    ));
  end if;

  v_text := booking_core.parse_decimal_amount(
    to_jsonb(trim_scale(regexp_replace(v_text, '[^0-9.]', '', 'g')::numeric)::text), p_field, p_currency
  );
  return replace(v_text, '.', '')::bigint;
end
$$;
