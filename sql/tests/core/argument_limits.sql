-- Limits on dates, arrays and numbers in arguments
\ir ../support/setup.psql
select plan(15);

-- Values that PostgreSQL's types accept and the API does not.
\ir ../support/case.psql
select set_up_club(), add_desk_booking('ivo', '2027-03-05 10:00'), add_class('class', '2027-03-05 12:00');
select register_name('series', id)
from booking.create_series(
  'club', get_token('desk'), 'game', '18:00', '2027-03-02', count => 2, customer => build_contact('uma'), resource => 'court'
);
select throws_field(
  format($$ select booking.%s('club', get_token('owner'), %s) $$, operation, arguments),
  field, format('%s rejects %s with an error on %s', operation, label, field)
)
from (values
  ('day_sheet', 'the maximum date', 'date', $$'main', '5874897-12-31'$$),
  ('report_revenue', 'the maximum date', 'to', $$'2027-01-01', '5874897-12-31'$$),
  ('change_series', '-infinity', 'until', $$get_id('series'), until => '-infinity'$$),
  ('create_key', 'a two-dimensional array', 'locations', $$'k', 'manager', '{{main},{main}}'$$),
  ('create_key', '10001 elements', 'locations', $$'k', 'manager', array_fill('main'::text, '{10001}')$$),
  ('set_booking_reference', 'the number 1e131071', 'metadata', $$get_booking_id('ivo'), metadata => '{"a": [1e131071]}'$$),
  ('set_booking_reference', 'the number 1e-101', 'metadata', $$get_booking_id('ivo'), metadata => '{"a": 1e-101}'$$),
  ('create_series', 'a start 6 years ahead', 'starts_on', $$'game', '10:00', '2033-03-01', 1, customer => build_contact('bo')$$),
  ('create_series', 'an end over 5 years ahead', 'until', $$'game', '10:00', '2032-02-01', 10, customer => build_contact('bo')$$),
  ('schedule_class', 'a last week over 5 years ahead', 'starts_at', $$'clinic', '2032-02-01 10:00Z', weeks => 10$$),
  ('create_hold', 'a start 6 years ahead', 'starts_at', $$'game', '2033-03-01 10:00Z', build_contact('bo'), override => true$$),
  ('create_hold', 'a two-dimensional array', 'also', $$'game', '2027-03-06', build_contact('bo'), also => '{{court},{court}}'$$),
  ('move_class', 'a start 6 years ahead', 'starts_at', $$get_id('class'), starts_at => '2033-03-01 10:00Z'$$),
  ('move_booking', 'a start 6 years ahead', 'starts_at', $$get_booking_id('ivo'), '2033-03-01 10:00Z', override => true$$),
  ('move_series_date', 'a start 6 years ahead', 'starts_at', $$get_id('series'), '2027-03-09', '2033-03-01 10:00Z'$$)
) calls (operation, label, field, arguments);

\ir ../support/teardown.psql
