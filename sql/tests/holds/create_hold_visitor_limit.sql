-- booking.create_hold: max_visitor_holds
\ir ../support/setup.psql
select plan(17);

-- A visitor with 10 active holds, the default limit, at a venue with 12 courts.
\ir ../support/case.psql
select set_up_venue(jsonb_build_object(
  'resources', jsonb_object_agg('court' || n, build_resource()),
  'services', jsonb_build_object('game', jsonb_build_object('resources', jsonb_agg('court' || n)))
)) from generate_series(1, 12) n;
select add_hold('hold' || n, '2027-03-02 10:00', visitor => 'one') from generate_series(1, 10) n;
select throws_code(
  format($$ select booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact(%L), visitor => 'one') $$, name),
  'too_many_holds', format('create_hold rejects a visitor''s 11th active hold, for %s, with too_many_holds', name)
)
from unnest('{ana,ben}'::text[]) name;
select lives_ok(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('cai'), visitor => 'two') $$,
  'create_hold counts each visitor''s holds separately'
);
select lives_ok(
  $$
    select booking.create_hold('club', get_token('owner'), 'game', '2027-03-02 11:00', build_contact('dee'), visitor => 'one')
  $$,
  'create_hold does not apply max_visitor_holds to staff'
);
select from booking.cancel_hold('club', get_token('hold10'), get_id('hold10'));
select lives_ok(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('ana'), visitor => 'one') $$,
  'create_hold does not count a cancelled hold against max_visitor_holds'
);
select advance_clock('10 minutes');
select lives_ok(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 10:00', build_contact('ben'), visitor => 'one') $$,
  'create_hold does not count expired holds against max_visitor_holds'
);
select has_no_violations('a visitor reaches max_visitor_holds');

-- A call without the visitor argument.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"max_visitor_holds": 1}}'), add_hold('ana', '2027-03-02 10:00');
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-02 12:00', ('Ben', 'ANA@example.com', null)) $$,
  'too_many_holds', 'create_hold counts holds by email, ignoring case, when visitor is null'
);

-- A signed-in customer.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"max_visitor_holds": 1}}'), add_customer('amara'),
  add_hold('first', '2027-03-02 11:00', caller => 'amara');
select throws_code(
  $$
    select booking.create_hold('club', get_token('amara'), 'game', '2027-03-02 12:00', build_contact('ben'), visitor => 'new')
  $$,
  'too_many_holds', 'create_hold counts a customer''s holds whatever visitor is passed'
);

-- Bookings without a deposit, which are limited to 5 times max_visitor_holds a day.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"max_visitor_holds": 1}}', court => '{"capacity": 20}', game => '{"deposit_percent": 0}');
prepare book_without_deposit (text, text) as
select (booking.open_checkout('club', h.token, h.id)).status
from booking.create_hold('club', null, 'game', '2027-03-04 10:00', build_contact($1), visitor => $2) h;
select results_eq(
  format($$execute book_without_deposit('guest%s', 'one')$$, n),
  array['nothing_due'], format('a visitor can make booking %s of 5 without a deposit', n)
)
from generate_series(1, 5) n;
select throws_code(
  $$execute book_without_deposit('guest6', 'one')$$,
  'too_many_holds', 'a visitor''s sixth booking without a deposit in a day raises too_many_holds'
);
select results_eq(
  $$execute book_without_deposit('other', 'two')$$,
  array['nothing_due'], 'the daily limit on bookings without a deposit is separate for each visitor'
);
select advance_clock('25 hours');
select results_eq(
  $$execute book_without_deposit('later', 'one')$$,
  array['nothing_due'], 'a visitor can book without a deposit again after 25 hours'
);
deallocate book_without_deposit;

\ir ../support/teardown.psql
