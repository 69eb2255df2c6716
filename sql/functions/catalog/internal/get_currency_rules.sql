-- Returns Stripe's rules for a currency: its number of decimals, the step between accepted amounts, the minimum charge,
-- and the maximum charge that is not restricted to cards. Amounts are in minor units.
create or replace function booking_core.get_currency_rules(
  p_code text, out decimals integer, out step integer, out minimum bigint, out maximum bigint
)
language plpgsql immutable
as $$
begin
  if strpos('BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF', p_code) > 0 then
    decimals := 0;
  elsif strpos('BHD JOD KWD OMR TND', p_code) > 0 then
    decimals := 3;
  else
    decimals := 2;
  end if;

  step := case when p_code = 'ISK' then 100 when decimals = 3 then 10 else 1 end;
  minimum := coalesce(('{
    "USD": 50, "EUR": 50, "AUD": 50, "BRL": 50, "CAD": 50, "CHF": 50, "INR": 50, "NZD": 50, "SGD": 50, "GBP": 30,
    "AED": 200, "MYR": 200, "PLN": 200, "RON": 200, "DKK": 250, "NOK": 300, "SEK": 300, "HKD": 400,
    "ARS": 50, "COP": 50, "IDR": 50, "ILS": 50, "KRW": 50, "PHP": 50, "RUB": 50, "ZAR": 50,
    "MXN": 1000, "THB": 1000, "CZK": 1500, "JPY": 50, "HUF": 17500
  }'::jsonb -> p_code)::bigint, step);
  maximum := case p_code
    when 'IDR' then 999999999999 when 'COP' then 9999999999 when 'INR' then 999999999 else 99999999
  end;
end
$$;
