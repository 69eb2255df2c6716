-- booking.cancel_booking and booking.change_extras, for a booking that was paid with credit or a visit.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
select plan(13);

-- Books a lesson with the add-on video (USD 60 in all) for ana, with the deposit paid by card and a visit spent afterwards.
create function add_card_and_visit_booking(name text) returns void language plpgsql as $$
begin
  perform register_name(name, h.id, h.token)
  from booking.create_hold('club', get_token('ana'), 'lesson', '2027-03-02 10:00', add_ons => '{video}') h;
  perform pay_deposit(name);
  perform booking.open_balance_checkout('club', get_token('ana'), get_booking_id(name), use_credit => true);
end $$;

-- A booking that was paid from three lots.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"credit_valid_days": 30}}'), add_customer('ana');
select add_credit('ana', 2000), add_credit('ana', 2000, valid_days => 3), add_credit('ana', 500, valid_days => 60);
select add_credit_checkout('game', '2027-03-02 10:00', 'ana');
select from booking.open_balance_checkout('club', get_token('ana'), get_booking_id('game'), use_credit => true);
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('game'), refund => 'all');
select is(
  array(select balance from unnest((read_credit('ana')).lots)), '{2000,2000,500}',
  'cancel_booking returns credit to each lot that it was spent from'
);
select has_no_violations('a refund to three lots');

-- A deposit that was paid with credit and a card.
\ir ../support/case.psql
select set_up_venue(), add_customer('ana'), add_credit('ana', 2980), add_credit_checkout('game', '2027-03-02 10:00', 'ana');
select open_session('game'), pay_session('game');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('game'), refund => 'all');
select is(format_refunds('game'), 'stripe 50, credit 2950', 'cancel_booking refunds each payment by its own method');
select has_no_violations('a refund to a card and to credit');

-- A booking that was paid with a visit.
\ir ../support/case.psql
select set_up_pack_venue(), add_credit('ana', pack => 'ten'), add_credit_checkout('lesson', '2027-03-02 10:00', 'ana', 'lesson');
select from booking.cancel_booking('club', get_token('lesson'), get_booking_id('lesson'));
select is((read_credit('ana')).visits, 9::bigint, 'cancel_booking by the customer forfeits the visit, like a deposit');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('lesson'), refund => 'all');
select is((read_credit('ana')).visits, 10::bigint, 'cancel_booking with refund all returns the visit');
select has_no_violations('a visit is returned');

-- A card payment beyond the value of a visit, and a cancellation by the customer.
\ir ../support/case.psql
select set_up_pack_venue(), add_credit('ana', pack => 'ten'), add_card_and_visit_booking('lesson');
select from booking.cancel_booking('club', get_token('lesson'), get_booking_id('lesson'));
select is(format_refunds('lesson'), 'stripe 1500', 'cancel_booking refunds the card payment when a visit was spent after it');
select has_no_violations('a cancellation of a booking paid with a card and a visit');

-- A card payment beyond the value of a visit, and a price reduction.
\ir ../support/case.psql
select set_up_pack_venue(), add_credit('ana', pack => 'ten'), add_card_and_visit_booking('lesson');
select from booking.change_extras('club', get_token('owner'), get_booking_id('lesson'), add_ons => '{}');
select is(
  format_refunds('lesson'), 'stripe 1500',
  'change_extras refunds a surplus to the card when a visit was spent after the card payment'
);
select has_no_violations('a price reduction of a booking paid with a card and a visit');

-- A card payment beyond the value of a visit, and a refund of the deposit.
\ir ../support/case.psql
select set_up_pack_venue(), add_credit('ana', pack => 'ten'), add_card_and_visit_booking('lesson');
select from booking.cancel_booking('club', get_token('owner'), get_booking_id('lesson'), refund => 'deposit');
select is(
  (format_refunds('lesson'), (read_credit('ana')).visits), ('credit 4000'::text, 10::bigint),
  'cancel_booking with refund deposit returns the visit, and not the card payment'
);
select has_no_violations('a deposit refund of a booking paid with a card and a visit');

\ir ../support/teardown.psql
