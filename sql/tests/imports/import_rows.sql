-- booking_ops.import_rows: bookings with an agreed total, and later changes to them.
\ir ../support/setup.psql
select plan(19);

-- Imports one booking at the location main, and registers its hold under name.
create function import_booking(
  name text, service text, starts_at text, guests integer default null, total text default null, paid text default '0',
  email text default null, minutes integer default null
) returns void language plpgsql as $$
declare
  v_result jsonb;
begin
  perform booking_ops.begin_import('club', 'bookings', '[{"delimiter": ",", "line": 1, "cells":
    ["external_id", "name", "email", "service", "location", "starts_at", "guests", "total", "paid", "minutes"]}]');
  v_result := booking_ops.import_rows('club', jsonb_build_array(jsonb_build_object(
    'line', 2, 'cells', array[name, name, email, service, 'main', starts_at, guests::text, total, paid, minutes::text]
  )));
  if v_result -> 'added' <> '1' then
    raise exception 'import_rows returned % for booking %, expected added = 1', v_result, name;
  end if;
  perform register_name(name, h.id) from stored.holds h where h.external_id = name;
end $$;

-- Like set_up_club, with two locations that charge a fee of USD 10, USD 20 for each guest after the second, and a pack.
create function set_up_club_with_fees() returns void language sql
return set_up_club(merge_patch(build_north_patch(), '{
  "locations": {"main": {"fee": "10"}, "north": {"fee": "10"}},
  "services": {"game": {"included_guests": 2, "extra_guest_price": "20"}},
  "packs": {"five": {"price": "90", "visits": 5}}
}'));

-- One booking is imported.
\ir ../support/case.psql
select set_up_venue();
select from booking_ops.begin_import(
  'club', 'bookings', '[{"delimiter": ",", "line": 1, "cells": ["name", "service", "starts_at", "total", "paid"]}]'
);
select is(
  booking_ops.import_rows('club', '[{"line": 2, "cells": ["Ana", "game", "2027-03-03 10:00", "80", "30"]}]') - 'notes',
  '{"added": 1, "updated": 0, "present": 0, "skipped": 0, "mistakes": []}', 'import_rows counts a new booking as added'
);
select results_eq(
  $$ select (price).total, paid, due from unnest((booking.list_bookings('club', get_token('owner'))).items) $$,
  $$ values (8000::bigint, 3000::bigint, 5000::bigint) $$, 'import_rows creates a booking with the row''s total and amount paid'
);
select has_no_violations('one booking is imported');

-- Staff shorten an imported booking, and hand back the refund.
\ir ../support/case.psql
select set_up_club(game => '{"durations": [120]}');
select import_booking('ana', 'game', '2027-03-03 10:00', minutes => 120, total => '150', paid => '150');
select is(
  (booking.move_booking('club', get_token('desk'), get_booking_id('ana'), minutes => 60)).price.total, 7500::bigint,
  'move_booking prorates the agreed total when it shortens an imported booking'
);
select from booking.hand_back_refund('club', get_token('owner'), (get_latest_refund('ana')).id);
select results_eq(
  $$ select method, refunded from booking.report_revenue('club', get_token('desk'), '2027-02-28', '2027-03-09') $$,
  $$ values ('cash', 7500::bigint) $$, 'report_revenue counts the refund of an imported payment as cash'
);
select has_no_violations('staff shorten an imported booking, and hand back the refund');

-- Staff close the court of an imported booking beyond the horizon.
\ir ../support/case.psql
select set_up_club(), import_booking('ana', 'game', '2027-04-20 10:00', paid => '100');
select is(effects[1].outcome, 'moved', 'close_resources with action move moves an imported booking that is beyond the horizon')
from booking.close_resources(
  'club', get_token('desk'), 'main', '2027-04-20 09:00', '2027-04-20 12:00', '{court}', action => 'move'
);
select has_no_violations('staff close the court of an imported booking beyond the horizon');

-- Staff add a guest to an imported booking.
\ir ../support/case.psql
select set_up_club_with_fees(), import_booking('ana', 'game', '2027-03-03 10:00', guests => 4, total => '140', paid => '140');
select is(
  (booking.change_extras('club', get_token('desk'), get_booking_id('ana'), guests => 5)).due, 2000::bigint,
  'change_extras charges for one guest when one is added to an imported booking'
);
select has_no_violations('staff add a guest to an imported booking');

-- Staff remove a guest from a booking that was imported below the price of its extra guests.
\ir ../support/case.psql
select set_up_club_with_fees(), import_booking('ana', 'game', '2027-03-03 11:00', guests => 4, total => '30', paid => '30');
select is(
  (booking.change_extras('club', get_token('desk'), get_booking_id('ana'), guests => 3)).due, 0::bigint,
  'change_extras charges nothing when a guest is removed from an imported booking'
);
select has_no_violations('staff remove a guest from a booking that was imported below the price of its extra guests');

-- Staff move an imported booking to a location with the same fee.
\ir ../support/case.psql
select set_up_club_with_fees(), import_booking('ana', 'game', '2027-03-03 12:00', total => '90', paid => '90');
select is(
  (booking.move_booking('club', get_token('desk'), get_booking_id('ana'), resource => 'hall')).due, 0::bigint,
  'move_booking treats the agreed total of an imported booking as including the location''s fee'
);
select has_no_violations('staff move an imported booking to a location with the same fee');

-- A customer pays for three imported seats with visits.
\ir ../support/case.psql
select set_up_club_with_fees(), add_class('clinic', '2027-03-04 10:00'), add_customer('ana');
select from booking.grant_credit('club', get_token('owner'), get_id('ana'), pack => 'five');
select import_booking('seats', 'clinic', '2027-03-04 10:00', guests => 3, total => '60', email => 'ana@example.com');
select from booking.open_balance_checkout('club', get_token('desk'), get_booking_id('seats'), use_credit => true);
select is(
  (visits, (read_booking('seats')).due), (2::bigint, 1000::bigint),
  'open_balance_checkout spends one visit for each imported seat, and leaves the location''s fee due'
)
from booking.get_credit('club', get_token('ana'), get_id('ana'));
select has_no_violations('a customer pays for three imported seats with visits');

-- Staff change imported bookings at a venue that adds 10% tax.
\ir ../support/case.psql
select set_up_club('{"tenant": {"tax_percent": 10, "tax_included": false}, "add_ons": {"balls": {"price": "20"}}}');
select import_booking('ana', 'game', '2027-03-05 10:00', total => '88', paid => '88');
select is(
  (booking.change_extras('club', get_token('desk'), get_booking_id('ana'), add_ons => '{balls}')).due, 2200::bigint,
  'change_extras adds tax to an add-on for an imported booking'
);
select import_booking('ben', 'game', '2027-03-05 11:00', total => '88.05');
select is(
  (booking.change_extras('club', get_token('desk'), get_booking_id('ben'))).due, 8805::bigint,
  'change_extras keeps an imported total that no net price plus rounded tax equals'
);
select has_no_violations('staff change imported bookings at a venue that adds 10% tax');

\ir ../support/teardown.psql
