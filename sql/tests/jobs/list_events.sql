-- booking.list_events, and the event log that it reads
\ir ../support/setup.psql
select plan(5);

-- A client reads the feed twice.
\ir ../support/case.psql
select set_up_venue();
select next as feed_cursor from booking.list_events('club', get_token('owner')) \gset
select add_hold('amara', '2027-03-02 10:00');
select results_eq(
  format($$ select type from unnest((booking.list_events('club', get_token('owner'), after => %L)).items) $$, :'feed_cursor'),
  array['hold.created'], 'list_events returns only the events after the cursor'
);

-- A paid booking, and a late payment whose refund fails. Every name contains Zelda.
\ir ../support/case.psql
select set_up_venue(), add_key('zelda', 'manager'), add_customer('zelda-two');
select register_name('paid', id, token)
from booking.create_hold(
  'club', null, 'game', '2027-03-02 10:00', ('Zelda', 'zelda@example.com', '+1 555 0100'), visitor => '203.0.113.9'
);
select pay_deposit('paid'), add_hold('zelda-late', '2027-03-02 11:00', caller => 'zelda'), start_checkout('zelda-late');
select from booking.cancel_hold('club', get_token('zelda-late'), get_id('zelda-late'));
select from pay_session('zelda-late');
select from sync_payment('zelda-late', responses => array[build_response(400, '{"error": {"message": "No refund for Zelda"}}')]);
select set_has(
  'select type from stored.events',
  $$ select unnest('{
    venue.applied,key.created,customer.created,token.issued,hold.created,hold.expiry_changed,hold.cancelled,
    payment.started,payment.received,booking.confirmed,refund.requested,refund.failed
  }'::text[]) $$,
  'the event log has an event for each kind of change'
);
select results_eq(
  $$ select actor_role, actor_id from stored.events where type = 'hold.created' order by id $$,
  $$ values ('anonymous', null), ('manager', get_id('zelda')) $$, 'the event log records the role and id of each caller'
);
select is_empty(
  $$ select * from stored.events e where e::text ~* 'zelda|@|555 0100|203\.0\.113' $$,
  'the event log contains no name, email, phone number or IP address'
);
select is_empty(
  $$ select e.* from stored.events e, registry r where strpos(e::text, r.token) > 0 $$,
  'the event log contains no token or API key'
);

\ir ../support/teardown.psql
