-- How an import parses amounts, timestamps and durations. The parsers are private, so each case runs as the superuser.
\ir ../support/setup.psql
select plan(82);

-- Returns the result of query as text. For an API error, returns the command-line option that its message suggests, such as
-- '--decimal', or 'rejected' if it suggests none.
create function try_parse(query text) returns text language plpgsql as $$
declare
  v_result text;
begin
  execute query into v_result;
  return v_result;
exception when sqlstate 'PT000' then
  return coalesce(substring(sqlerrm from '--[a-z-]+'), 'rejected');
end $$;

-- Amounts. The expected values are in minor units.
\ir ../support/case.psql
reset role;
select is(
  try_parse(format($$ select booking_core.parse_amount_cell(%L, 'amount', %L, %L) $$, cell, currency, decimal_mark)), expected,
  format('parse_amount_cell of %L in %s with decimal mark %L gives %s', cell, currency, decimal_mark, expected)
)
from (values
  ('12', 'USD', null, '1200'), ('12.5', 'USD', null, '1250'), ('12,50', 'EUR', null, '1250'), ('0', 'USD', null, '0'),
  ('$1,234.50', 'USD', null, '123450'), ('1.234,50 €', 'EUR', null, '123450'), ('1 234,50', 'EUR', null, '123450'),
  ('CHF 1''234.50', 'CHF', null, '123450'), ('¥3000', 'JPY', null, '3000'), ('1,234,567', 'JPY', null, '1234567'),
  ('\3,000', 'JPY', 'point', '3000'), ('₩30000', 'KRW', null, '30000'), ('₹500', 'INR', null, '50000'),
  ('1 234,50 kr', 'SEK', null, '123450'), ('kr. 12,50', 'DKK', null, '1250'), ('R$ 12,50', 'BRL', null, '1250'),
  ('12,50 zł', 'PLN', null, '1250'), ('12 kr', 'EUR', null, 'rejected'),
  ('1.234', 'EUR', null, '--decimal'), ('1,234', 'USD', null, '--decimal'),
  ('1.234', 'EUR', 'comma', '123400'), ('1,234', 'USD', 'point', '123400'), ('1.230', 'KWD', 'point', '1230'),
  ('1.234', 'USD', 'point', 'rejected'), ('12.50', 'EUR', 'comma', 'rejected'), ('€12', 'USD', null, 'rejected'),
  ('-5', 'USD', null, 'rejected'), ('1e3', 'USD', null, 'rejected'), ('1,2,3', 'USD', null, 'rejected'),
  ('0.5', 'JPY', null, 'rejected')
) t (cell, currency, decimal_mark, expected);

-- Dates and times, including spreadsheet serial numbers.
\ir ../support/case.psql
reset role;
select is(
  try_parse(format($$ select booking_core.parse_timestamp_cell(%L, 'starts_at', %L) $$, cell, date_format)), expected,
  format('parse_timestamp_cell of %L with date format %L gives %s', cell, date_format, expected)
)
from (values
  ('2027-04-03T10:00:00Z', null, '2027-04-03 10:00:00Z'), ('2027-04-03 10:00+09:00', 'mdy', '2027-04-03 10:00:00+09:00'),
  ('2027/4/3 9:05', null, '2027-04-03 09:05:00'), ('2027年4月3日 9:05', null, '2027-04-03 09:05:00'),
  ('25.03.2027 10:00', null, '2027-03-25 10:00:00'), ('3/25/2027 12:30 am', null, '2027-03-25 00:30:00'),
  ('3 Apr 2027 1:00 PM', null, '2027-04-03 13:00:00'), ('April 3, 2027, 12:00 PM', null, '2027-04-03 12:00:00'),
  ('03.04.2027 10:00', null, '--date-format'), ('25/03/27 10:00', null, '--date-format'),
  ('03.04.2027 10:00', 'dmy', '2027-04-03 10:00:00'), ('3/4/27 10:00', 'mdy', '2027-03-04 10:00:00'),
  ('03-Apr-27 10:00', 'mdy', '2027-04-03 10:00:00'), ('03-Apr-27 10:00', null, '--date-format'),
  ('2027-04-03 09:00-10:00', null, 'rejected'), ('2027-04-03 9:00 -10', null, 'rejected'),
  ('2027-04-03 09:00-1000', null, '2027-04-03 09:00:00-1000'), ('2027-04-03T09:00-10:00', null, '2027-04-03 09:00:00-10:00'),
  ('2027-04-03 09:00:00-10:00', null, '2027-04-03 09:00:00-10:00'), ('2027-04-03 09:00-05:00', null, 'rejected'),
  ('2027-04-03 22:00-01:00', null, 'rejected'),
  ('25/03/2027 10:00', 'mdy', 'rejected'), ('2027-02-30 10:00', null, 'rejected'), ('2027-04-03', null, '2027-04-03'),
  ('2027-04-03 13:00 PM', null, 'rejected'), ('3 Foo 2027 10:00', null, 'rejected'),
  ('46480.5', null, '2027-04-03 12:00:00'), ('46480,4166666667', null, '2027-04-03 10:00:00'), ('46480', null, '2027-04-03'),
  ('46480.4167', null, '2027-04-03 10:00:00'), ('46480.42', null, 'rejected'), ('0.583333333', null, '14:00:00'),
  ('2:00:00 PM', null, '14:00:00'), ('2pm', null, '14:00:00'), ('9.30', null, '09:30:00'), ('03.04.27', 'dmy', '2027-04-03'),
  ('Saturday, April 3rd, 2027 at 2:30 p.m.', null, '2027-04-03 14:30:00'), ('25.03.2027 14.00', null, '2027-03-25 14:00:00'),
  ('20270403', null, '2027-04-03'), ('2027-04-03 24:00', null, '2027-04-03 24:00:00'), ('2027-04-03 24:30', null, 'rejected'),
  ('2027-04-03 10:00 EST', null, 'rejected'), ('2027-04-03 10:00 - 11:00', null, 'rejected')
) t (cell, date_format, expected);

-- Durations. The expected values are in minutes.
\ir ../support/case.psql
reset role;
select is(
  try_parse(format($$ select booking_core.parse_duration_cell(%L, 'minutes') $$, cell)), expected,
  format('parse_duration_cell of %L gives %s', cell, expected)
)
from (values
  ('90', '90'), ('90.0', '90'), ('90 min', '90'), ('1:30', '90'), ('01:30:00', '90'), ('1h 30m', '90'), ('2 hours', '120'),
  ('1.5', 'rejected'), ('long', 'rejected')
) t (cell, expected);

\ir ../support/teardown.psql
