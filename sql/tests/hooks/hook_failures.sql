-- Hooks that raise an error, return an invalid amount, change settings or were dropped
\ir ../support/setup.psql
select plan(25);
\ir fixtures.psql

-- Replaces the hook of this kind, and returns the problem document of a hold.
create function catch_hook_error(kind text, body text) returns jsonb language plpgsql as $$
begin
  perform define_hook(kind, body);
  return catch_hold_error();
end $$;

-- Errors.
\ir ../support/case.psql
select set_up_venue(), add_hook('validate', 'return null');
select is(
  catch_hook_error('validate', format($$raise sqlstate %L using message = 'secret', detail = '{"code": "busy"}'$$, code))
    - '{type,title}'::text[],
  '{"code": "hook_failed", "status": 500, "hook": "rules.validate_hook", "timed_out": false,
    "detail": "The validate hook rules.validate_hook raised an error."}',
  format('a hook that raises %s fails with hook_failed, and a visitor does not receive its message', code)
)
from unnest('{P0001,P0004,PT409,SK001,SK421,57014,55P03,25006}'::text[]) code;
select alike(
  catch_hold_error(get_token('owner')) ->> 'detail', '%raised an error: secret (SQLSTATE 25006).',
  'staff receive the hook''s error message'
);
select throws_without_changes(
  $$ select booking.create_series('club', get_token('owner'), 'game', '10:00', '2027-03-02', 3,
       customer => build_contact('ana'), skip_conflicts => true) $$,
  'hook_failed', 'create_series does not skip a date for which the hook fails'
);
select throws_ok(
  format($$ select catch_hook_error('validate', 'raise sqlstate ''%s''') $$, code), code::char(5), null,
  format('SQLSTATE %s from a hook stays retryable', code)
)
from unnest('{40001,40P01}'::text[]) code;
reset role;
drop function rules.validate_hook;
select is(
  catch_hold_error() ->> 'detail', 'The validate hook rules.validate_hook does not exist.',
  'a dropped hook fails the call, and the error names it'
);
select define_hook('validate', 'return null');
select is(catch_hold_error(), null, 'a hook that is created again with the same owner works');

-- Amounts. In ISK, an amount is a multiple of 100.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"currency": "ISK"}}'), add_hook('price', 'return -100');
select throws_without_changes(
  $$ select add_hold('ana', '2027-03-02 10:00') $$, 'hook_failed', 'create_hold writes nothing if the price hook fails'
);
select alike(
  catch_hook_error('price', 'return ' || amount) ->> 'detail', format('The price hook rules.price_hook returned %s, %%', amount),
  format('a price hook that returns %s fails the call', amount)
)
from unnest('{-100,"null",150,100000000,9223372036854775800}'::text[]) amount;

-- Side effects.
\ir ../support/case.psql
reset role;
create table rules.calls (tenant text);
alter table rules.calls owner to pgtap_author;
set local role slotkeeper_server;
select set_up_venue(), add_hook('validate', $$
  insert into rules.calls values (r.tenant);
  perform set_config('slotkeeper.tenant', 'other', false), set_config('lock_timeout', '123ms', false);
  return null
$$);
select add_hold('ana', '2027-03-02 10:00');
select is(
  (current_setting('slotkeeper.tenant'), current_setting('lock_timeout')), ('club'::text, '0'::text),
  'a hook''s changes to settings are undone'
);
reset role;
select is_empty('table rules.calls', 'a hook''s writes are rolled back');

-- A broken hook, with a customer on the waitlist.
\ir ../support/case.psql
select set_up_venue(game => '{"waitlist": true}'), add_paid_booking('ana', '2027-03-05 10:00');
select add_hold('ben', '2027-03-05 12:00');
select from unnest('{2027-03-05 10:00,2027-03-05 12:00}'::timestamptz[]) starts_at,
  booking.join_waitlist('club', null, 'game', starts_at, build_contact('ida'));
select add_hook('price', 'raise division_by_zero');
select is(
  (booking.cancel_booking('club', get_token('ana'), get_booking_id('ana'))).status, 'cancelled',
  'cancel_booking succeeds although the hook fails for the waitlist offer'
);
select advance_clock('20 minutes'), run_due_jobs();
select is(
  (select status from stored.holds where id = get_id('ben')), 'expired',
  'a hold expires although the hook fails for the waitlist offer'
);
select define_hook('price', 'return 500'), advance_clock('1 minute'), run_due_jobs();
select results_eq(
  'select (h.price).total from stored.waitlist_entries w join stored.holds h on h.id = w.hold_id', array[500, 500]::bigint[],
  'the offers are made at the hook''s price after it is fixed'
);

\ir ../support/teardown.psql
