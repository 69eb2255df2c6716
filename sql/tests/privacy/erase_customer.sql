-- booking.erase_customer
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
\ir fixtures.psql
select plan(24);

\set personal_data_pattern 'zofia|wrzesniewska|555 0199'

-- The totals that an erasure must not change.
create view financial_totals as
select (select sum(amount) from stored.payments where status = 'paid') as paid_amount,
  (select sum(applied) from stored.allocations) as applied_amount,
  (select sum(amount) from stored.credit_entries) as credit_amount,
  (select count(*) from stored.bookings where status = 'confirmed') as booking_count;

-- Sends an empty update_customer request through the HTTP layer, and returns the response body.
create function post_customer_update(customer text, idempotency_key text) returns jsonb language sql as $$
  select body::jsonb from booking_json.update_customer(
    'club', get_token('owner'), convert_to(jsonb_build_object('id', get_id(customer))::text, 'UTF8'), convert_to('{}', 'UTF8'),
    idempotency_key, null
  )
$$;

-- Callers without permission.
\ir ../support/case.psql
select set_up_venue(), add_key('manager'), add_customer('zofia');
select throws_code(
  $$ select booking.erase_customer('club', get_token('manager'), get_id('zofia')) $$,
  'forbidden', 'erase_customer raises forbidden for a manager'
);
select throws_code(
  $$ select booking.erase_customer('club', get_token('zofia'), get_id('zofia')) $$,
  'forbidden', 'erase_customer raises forbidden for the customer''s own token'
);

-- An open dispute, which becomes an inquiry.
\ir ../support/case.psql
select set_up_venue(), add_customer('zofia'), add_customer('bo'), add_paid_booking('game', '2027-03-02 10:00', caller => 'zofia');
select sync_dispute('game');
select is(
  catch_error($$ select booking.erase_customer('club', get_token('owner'), get_id('zofia')) $$) - '{title,detail,type}'::text[],
  jsonb_build_object('code', 'dispute_open', 'status', 409, 'dispute_ids', array[get_dispute_id('game')]),
  'erase_customer rejects a customer with an open dispute, and names the dispute'
);
update stored.disputes set status = 'warning_needs_response', outcome = 'inquiry';
select throws_code(
  $$ select booking.erase_customer('club', get_token('owner'), get_id('zofia')) $$,
  'dispute_open', 'erase_customer raises dispute_open for a customer who has an open inquiry'
);
select lives_ok(
  $$ select booking.erase_customer('club', get_token('owner'), get_id('bo')) $$,
  'erase_customer accepts a customer while another customer has an open dispute'
);

-- A customer with data in every table.
\ir ../support/case.psql
select set_up_personal_data(), post_customer_update('zofia', 'zofia-key');
select set_has(
  format('select list_matching_tables(%L)', :'personal_data_pattern'),
  $$ select unnest('{alerts,customers,disputes,holds,messages,payments,refunds,sign_in_links,waitlist_entries}'::text[]) $$,
  'list_matching_tables finds the customer''s data before erase_customer'
);
update stored.disputes set status = 'warning_closed', outcome = 'kept';
select financial_totals::text as totals_before from financial_totals \gset
select is(
  booking.erase_customer('club', get_token('owner'), get_id('zofia')),
  (get_id('zofia'), 3, array[get_booking_id('paid_hold')], '{}', '{}')::booking.erasure,
  'erase_customer returns the number of erased holds and the ids of the active bookings'
);
select is_empty(
  format('select list_matching_tables(%L)', :'personal_data_pattern'),
  'erase_customer removes the name, email and phone from every table'
);
select is(
  (select financial_totals::text from financial_totals), :'totals_before',
  'erase_customer changes no payment, allocation, credit or booking total'
);
select has_no_violations('erase_customer');
select is(
  (select status from stored.messages where occasion = 99), 'withdrawn', 'erase_customer withdraws the customer''s queued mail'
);
select is(
  (select count(revoked_at) from stored.calendar_feeds), 1::bigint, 'erase_customer revokes the customer''s calendar feed'
);
select is(get_remaining('2027-03-02 11:00'), 1, 'erase_customer releases the capacity of the customer''s unpaid hold');
select throws_code(
  format($$ select booking.get_hold('club', get_token(%L), get_id('paid_hold')) $$, token_name),
  'invalid_credential', 'erase_customer revokes the token of ' || token_name
) from unnest('{zofia,paid_hold,anonymous_hold,waitlist_entry}'::text[]) token_name;
select is(
  deliver_stripe_event(
    'charge.updated',
    jsonb_build_object('payment_intent', (get_latest_payment('paid_hold')).payment_intent, 'receipt_email', 'zofia@example.com')
  ),
  'queued', 'apply_stripe_event applies a later event about an erased customer''s payment'
);
select is_empty(
  format('select list_matching_tables(%L)', :'personal_data_pattern'), 'a later Stripe event stores no data of an erased customer'
);
select lives_ok(
  $$ select booking.erase_customer('club', get_token('owner'), get_id('zofia')) $$,
  'erase_customer accepts a customer who is already erased'
);
select isnt(
  (booking.create_customer('club', get_token('owner'), name => 'Z', email => 'zofia@example.com')).id, get_id('zofia'),
  'create_customer creates a new customer for an erased email'
);

-- Stored idempotent responses about two customers.
\ir ../support/case.psql
select set_up_venue(), add_customer('zofia'), add_customer('bo'), post_customer_update('zofia', 'zofia-key');
select post_customer_update('bo', 'bo-key');
select from booking.erase_customer('club', get_token('owner'), get_id('zofia'));
select is(
  post_customer_update('zofia', 'zofia-key') ->> 'code', 'answer_erased',
  'erase_customer makes a replayed request about the customer fail with answer_erased'
);
select is(
  post_customer_update('bo', 'bo-key') ->> 'version', '2', 'erase_customer keeps the stored response about another customer'
);

-- A series that starts beyond the booking horizon.
\ir ../support/case.psql
select set_up_venue();
select register_name('series', id), register_name('tove', customer_id)
from booking.create_series('club', get_token('owner'), 'game', '18:00', '2027-09-02', 2, customer => build_contact('tove'));
select results_eq(
  $$ select standing_bookings, standing_series from booking.erase_customer('club', get_token('owner'), get_id('tove')) $$,
  $$ values ('{}'::uuid[], array[get_id('series')]) $$, 'erase_customer returns the id of a series that has no booking yet'
);

\ir ../support/teardown.psql
