-- booking.list_move_times
\ir ../support/setup.psql
select plan(1);

-- One court, with the caller's booking at 10:00 and another at 11:00.
\ir ../support/case.psql
select set_up_venue(), add_paid_booking('ana', '2027-03-02 10:00'), add_paid_booking('ben', '2027-03-02 11:00');
select results_eq(
  $$ select to_char(starts_at, 'HH24:MI')
     from booking.list_move_times('club', get_token('ana'), get_booking_id('ana'), '2027-03-02 09:00', '2027-03-02 13:00') $$,
  array['09:00', '10:00', '12:00'],
  'list_move_times includes the booking''s own start, and omits a start that another booking occupies'
);

\ir ../support/teardown.psql
