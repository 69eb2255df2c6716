-- booking_ops.confirm_deposit, for a payment that arrives after its hold expired.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(30);

-- The slot is still available.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-02 10:00'), start_checkout('ana'), advance_clock('66 minutes');
select (get_latest_payment('ana')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'), 'booked',
  'confirm_deposit books an expired hold whose slot is available'
);
select is(get_remaining('2027-03-02 10:00'), 0, 'confirm_deposit claims the capacity of an expired hold again');
select count(*) as event_count from stored.events \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'), 'booked',
  'a repeated confirm_deposit of an expired hold returns booked again'
);
select is((select count(*) from stored.events), :'event_count', 'a repeated confirm_deposit of an expired hold logs no event');
select has_no_violations('a late payment books its hold');

-- The expire_holds job has run.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-02 10:00'), start_checkout('ana'), advance_clock('66 minutes'), run_due_jobs();
select (get_latest_payment('ana')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'), 'booked',
  'confirm_deposit books a hold that the expire_holds job expired'
);
select has_no_violations('a late payment books a hold that the worker expired');

-- Another hold has the slot, and is cancelled later.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-02 10:00'), start_checkout('ana'), advance_clock('66 minutes');
select add_hold('ben', '2027-03-02 10:00');
select (get_latest_payment('ana')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'),
  'refunded', 'confirm_deposit refunds the payment of an expired hold whose slot is full'
);
select from booking.cancel_hold('club', get_token('ben'), get_id('ben'));
select count(*) as event_count from stored.events \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'),
  'refunded', 'a repeated confirm_deposit returns refunded after the slot becomes available'
);
select is(
  (select count(*) from stored.events), :'event_count',
  'a repeated confirm_deposit logs no event after the slot becomes available'
);
select is(array[paid, refunded], '{3000,3000}', 'confirm_deposit refunds a late payment once, in full') from read_hold('ana');
select has_no_violations('a late payment is refunded');

-- Another hold has the last use of the discount code.
\ir ../support/case.psql
select set_up_venue('{"discount_codes": {"ONCE": {"percent_off": 10, "max_uses": 1}}}');
select add_hold('ana', '2027-03-03 10:00', discount_code => 'ONCE'), start_checkout('ana');
select advance_clock('66 minutes'), add_hold('ben', '2027-03-03 11:00', discount_code => 'ONCE');
select (get_latest_payment('ana')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 2700, currency => 'usd'),
  'refunded', 'confirm_deposit refunds the payment of an expired hold whose discount code has reached max_uses'
);
select is(get_remaining('2027-03-03 10:00'), 1, 'confirm_deposit claims no capacity when the discount code has reached max_uses');
select has_no_violations('a late payment loses its discount code');

-- The start has passed.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-01 10:00'), start_checkout('ana'), advance_clock('66 minutes');
select (get_latest_payment('ana')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'),
  'refunded', 'confirm_deposit refunds the payment of an expired hold whose start has passed'
);
select has_no_violations('a payment that arrives after the start');

-- A closure covers the slot.
\ir ../support/case.psql
select set_up_venue(), add_hold('ana', '2027-03-04 10:00'), start_checkout('ana'), advance_clock('66 minutes'), run_due_jobs();
select set_up_venue(court => '{"closures": [{"from": "2027-03-04", "to": "2027-03-04"}]}');
select (get_latest_payment('ana')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'),
  'refunded', 'confirm_deposit refunds the payment of an expired hold inside a closure'
);
select has_no_violations('a late payment for a closed slot');

-- The hold had spent credit, which is still available.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 1000), add_credit_checkout('game', '2027-03-03 10:00', 'ana');
select open_session('game');
select advance_clock('61 minutes'), run_due_jobs();
select is(
  format_ledger('ana'), 'grant 1000, spend -1000, return 1000', 'the expire_holds job returns the credit that a hold spent'
);
select (get_latest_payment('game')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 2000, currency => 'usd'), 'booked',
  'confirm_deposit books an expired hold whose returned credit is still available'
);
select is(
  ((read_credit('ana')).money, (read_booking('game')).due), (0::bigint, 7000::bigint),
  'confirm_deposit spends the returned credit of an expired hold again'
);
select has_no_violations('a late payment spends credit again');

-- The hold had spent credit, which another hold has since spent.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 1000), add_credit_checkout('first', '2027-03-03 10:00', 'ana');
select open_session('first');
select advance_clock('61 minutes'), run_due_jobs(), add_credit_checkout('second', '2027-03-03 11:00', 'ana');
select (get_latest_payment('first')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 2000, currency => 'usd'),
  'refunded', 'confirm_deposit refunds the payment of an expired hold whose credit another hold has spent'
);
select has_no_violations('a late payment lacks its credit');

-- A venue with late_payment_credit, and two late payments by one customer.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"late_payment_credit": "5"}}'), add_customer('ana');
select add_hold('first', '2027-03-05 12:00', caller => 'ana'), start_checkout('first');
select advance_clock('61 minutes'), add_hold('ben', '2027-03-05 12:00');
select (get_latest_payment('first')).session_id \gset
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'),
  'refunded', 'confirm_deposit refunds a late payment at a venue with late_payment_credit'
);
select is(
  booking_ops.confirm_deposit('club', 'main', :'session_id', payment_intent => 'pi', amount => 3000, currency => 'usd'),
  'refunded', 'a repeated confirm_deposit returns refunded at a venue with late_payment_credit'
);
select is(
  ((read_credit('ana')).money, format_refunds('first')), (500::bigint, 'stripe 3000'::text),
  'confirm_deposit grants late_payment_credit once, in addition to the refund'
);
select add_hold('second', '2027-03-01 11:00', caller => 'ana'), start_checkout('second'), advance_clock('2 hours');
select pay_session('second');
select is(
  ((read_credit('ana')).money, format_refunds('second')), (500::bigint, 'stripe 3000'::text),
  'confirm_deposit grants no late_payment_credit for the customer''s second late payment'
);
select has_no_violations('late_payment_credit is granted');

\ir ../support/teardown.psql
