-- booking.update_customer
\ir ../support/setup.psql
select plan(25);

create table sent_mail (kind text, email text, link text);

-- Acts as the worker for all mail that is due, and records it in sent_mail.
create function send_due_mail() returns void language plpgsql as $$
declare
  v_job     booking_ops.job;
  v_request jsonb;
begin
  perform booking.list_events('club', get_token('owner'));
  loop
    select * into v_job from booking_ops.claim_job('club', lane => 'mail');
    exit when not found;
    v_request := booking_ops.advance_job('club', v_job.kind, v_job.subject_id, v_job.lease);
    continue when v_request is null;
    insert into sent_mail values (v_request ->> 'kind', v_request ->> 'email', v_request ->> 'link');
    perform booking_ops.advance_job('club', v_job.kind, v_job.subject_id, v_job.lease, build_response(250));
  end loop;
end $$;

-- A new email that is rejected.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara'), add_customer('ivo'), add_key('desk', 'manager', '{main}');
select throws_code(
  $$ select booking.update_customer('club', get_token('desk'), get_id('amara'), email => 'new@example.com') $$,
  'forbidden', 'update_customer rejects a new email from an API key that is limited to some locations'
);
select is(
  catch_error(
    $$ select booking.update_customer('club', get_token('owner'), get_id('amara'), email => 'IVO@example.com') $$
  ) ->> 'detail',
  'email already belongs to another customer.', 'update_customer rejects the email of another customer'
);
select throws_field(
  format($$ select booking.update_customer('club', get_token('owner'), get_id('amara'), email => %L) $$, email),
  'email', format('update_customer rejects the email %L', email)
)
from unnest(array['', 'amara']) email;

-- An email that differs only in case.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara'), add_key('desk', 'manager', '{main}');
select from booking.update_customer(
  'club', get_token('desk'), get_id('amara'), name => 'Amara Obi', email => 'AMARA@example.com'
);
select lives_ok(
  $$ select booking.get_me('club', get_token('amara')) $$, 'update_customer with an unchanged email revokes no token'
);

-- A mistyped email (amra) is corrected for a customer who has every kind of record and token.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"max_visitor_holds": 20}}', game => '{"waitlist": true}');
select booking_ops.set_public_url('club', 'https://example.com'), add_key('manager'), add_customer('amra'), add_customer('ivo');
select add_paid_booking('past', '2027-03-01 12:00', email => 'amra@example.com');
select add_paid_booking('upcoming', '2027-03-05 10:00', email => 'amra@example.com');
select add_paid_booking('cancelled', '2027-03-05 11:00', email => 'amra@example.com');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('cancelled'), refund => 'none');
select add_paid_booking('friend', '2027-03-05 12:00', caller => 'amra');
select add_paid_booking('other', '2027-03-05 13:00', caller => 'ivo'),
  add_paid_booking('released', '2027-03-05 14:00', caller => 'ivo');
select from booking.create_series(
  'club', get_token('owner'), 'game', '18:00', '2027-03-03', count => 3, customer_id => get_id('amra')
);
select register_name('waiting', id, token)
from booking.join_waitlist('club', null, 'game', '2027-03-05 13:00', build_contact('amra'));
select from booking.join_waitlist('club', null, 'game', '2027-03-05 14:00', build_contact('amra'));
select send_due_mail(), set_clock('2027-03-02 09:00');
select add_hold('unpaid', '2027-03-05 15:00', email => 'amra@example.com'), start_checkout('unpaid');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('released'), refund => 'none');
select send_due_mail();
select register_name('booking', id, (booking.issue_booking_token('club', get_token('amra'), id)).token),
  register_name('pay', null, split_part(pay_url, '/', -1)) from read_booking('upcoming');
select register_name('feed', id, token) from booking.create_calendar_feed('club', get_token('amra'));
select register_name('link', null, split_part(booking_ops.create_sign_in_link('club', 'amra@example.com'), '=', 2));
delete from sent_mail;
select is(
  (booking.update_customer('club', get_token('manager'), get_id('amra'), email => ' Amara@example.com')).email,
  'amara@example.com', 'update_customer stores the normalized email'
);
select is(
  (booking.list_customers('club', get_token('owner'), search => 'amara@')).items[1].id,
  get_id('amra'), 'list_customers finds the customer by the new email'
);
select is_empty(
  $$
    select from stored.holds where (contact).email = 'amra@example.com'
    union all
    select from stored.waitlist_entries where (contact).email = 'amra@example.com'
  $$,
  'a change of email leaves no hold or waitlist entry with the previous email'
);
select ok((get_latest_payment('unpaid')).closing, 'a change of email closes a Checkout Session that has the previous email');
select throws_code(
  format($$ select booking.get_me('club', get_token(%L)) $$, name),
  'invalid_credential', format('a change of email revokes %s', label)
)
from (values
  ('amra', 'the customer token'), ('past', 'the hold token of a past booking'),
  ('upcoming', 'the hold token of a future booking'),
  ('unpaid', 'the token of an unpaid hold'), ('booking', 'a booking token'), ('pay', 'a pay link'),
  ('waiting', 'a waitlist token')
) tokens (name, label);
select throws_code(
  $$ select booking.get_feed_calendar('club', get_token('feed')) $$,
  'invalid_credential', 'a change of email revokes calendar feeds'
);
select throws_code(
  $$ select booking.sign_in('club', null, get_token('link')) $$, 'invalid_sign_in', 'a change of email revokes sign-in links'
);
select lives_ok(
  $$ select booking.get_hold('club', get_token('other'), get_id('other')) $$,
  'a change of email leaves other customers'' tokens valid'
);
select send_due_mail();
select bag_eq(
  'select kind, email from sent_mail',
  $$
    values ('confirmation', 'amara@example.com'), ('series', 'amara@example.com'), ('offer', 'amara@example.com'),
    ('confirmation', 'friend@example.com')
  $$,
  'a change of email resends the mail of future bookings, series and offers, each to its current contact'
);
select is(
  (booking.get_booking('club', split_part(link, '=', 2), get_id('booking'))).hold_id,
  get_id('upcoming'), 'the confirmation that a change of email resends has a valid link'
)
from sent_mail where kind = 'confirmation' and email = 'amara@example.com';
select has_no_violations('a change of email');

-- A customer who had no email.
\ir ../support/case.psql
select set_up_venue(), booking_ops.set_public_url('club', 'https://example.com');
select register_name('wes', id, token)
from booking.create_hold('club', get_token('owner'), 'game', '2027-03-05 16:00', ('Wes', null, null));
select pay_deposit('wes'), send_due_mail();
select from booking.update_customer('club', get_token('owner'), (read_booking('wes')).customer_id, email => 'wes@example.com');
select send_due_mail();
select results_eq(
  $$ select kind from sent_mail where email = 'wes@example.com' $$,
  array['confirmation'], 'update_customer sends the confirmation to a customer''s first email'
);

-- A customer is temporarily given an anonymous visitor's email, and it is changed back.
\ir ../support/case.psql
select set_up_venue(), add_customer('uma'), add_hold('visitor', '2027-03-07 19:00');
select from booking.update_customer('club', get_token('owner'), get_id('uma'), email => 'visitor@example.com');
select from booking.update_customer('club', get_token('owner'), get_id('uma'), email => 'uma@example.com');
select is(
  (booking.get_hold('club', get_token('visitor'), get_id('visitor'))).customer.email,
  'visitor@example.com', 'update_customer does not change the hold of a visitor whose email the customer temporarily had'
);

-- An erased customer.
\ir ../support/case.psql
select set_up_venue(), add_customer('uma');
select from booking.erase_customer('club', get_token('owner'), get_id('uma'));
select throws_field(
  $$ select booking.update_customer('club', get_token('owner'), get_id('uma'), email => 'new@example.com') $$,
  'email', 'update_customer rejects an email for an erased customer'
);

\ir ../support/teardown.psql
