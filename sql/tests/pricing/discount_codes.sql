-- Discount codes in booking.create_hold and booking.get_quote
\ir ../support/setup.psql
select plan(16);

-- A code that does not apply.
\ir ../support/case.psql
select set_up_venue('{
  "services": {"other": {"resources": ["court"], "minutes": 60, "price": "1"}},
  "discount_codes": {"OTHER": {"percent_off": 10, "services": ["other"]}}
}');
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-04 09:00', build_contact('ana'), discount_code => 'MOON') $$,
  'invalid_discount_code', 'create_hold rejects an unknown code with invalid_discount_code'
);
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-04 09:00', build_contact('ana'), discount_code => 'OTHER') $$,
  'invalid_discount_code', 'create_hold rejects another service''s code with invalid_discount_code'
);

-- A code with two uses.
\ir ../support/case.psql
select set_up_venue('{"discount_codes": {"twice": {"percent_off": 10, "max_uses": 2}}}');
select add_hold('ana', '2027-03-04 10:00', discount_code => ' Twice '), pay_deposit('ana'),
  add_hold('ben', '2027-03-04 11:00', discount_code => 'TWICE');
select is((read_hold('ana')).price.discount, 1000::bigint, 'create_hold ignores case and surrounding spaces in discount_code');
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-04 12:00', build_contact('cai'), discount_code => 'TWICE') $$,
  'discount_used_up', 'create_hold counts a booking and an active hold against max_uses'
);
select throws_code(
  $$ select booking.get_quote('club', null, 'game', '2027-03-04 12:00', discount_code => 'TWICE') $$,
  'discount_used_up', 'get_quote rejects a code that has reached max_uses with discount_used_up'
);
select from booking.cancel_hold('club', get_token('ben'), get_id('ben'));
select lives_ok(
  $$ select booking.create_hold('club', null, 'game', '2027-03-04 12:00', build_contact('cai'), discount_code => 'TWICE') $$,
  'create_hold does not count a cancelled hold against max_uses'
);
select advance_clock('10 minutes');
select lives_ok(
  $$ select booking.create_hold('club', null, 'game', '2027-03-04 13:00', build_contact('dee'), discount_code => 'TWICE') $$,
  'create_hold does not count an expired hold against max_uses'
);
select has_no_violations('a discount code reaches max_uses');

-- A code that is valid on one local date.
\ir ../support/case.psql
select set_up_venue(time_zone => 'Asia/Tokyo', patch => '{
  "discount_codes": {"TUESDAY": {"percent_off": 10, "valid_from": "2027-03-02", "valid_until": "2027-03-02"}}
}');
select is(
  query_with_rollback(format('select set_clock(%L)', purchased_at), $query$
    select catch_error($$
      select booking.create_hold('club', null, 'game', '2027-03-04 14:00+09', build_contact('ana'), discount_code => 'TUESDAY')
    $$) ->> 'code'
  $query$),
  expected, format('create_hold at %s %s a code that is valid on the local date 2027-03-02', purchased_at, outcome)
)
from (values
  ('2027-03-01 23:59+09', 'rejects', 'invalid_discount_code'), ('2027-03-02 00:00+09', 'accepts', null),
  ('2027-03-02 23:59+09', 'accepts', null), ('2027-03-03 00:00+09', 'rejects', 'invalid_discount_code')
) purchases (purchased_at, outcome, expected);

-- A code that is removed from the venue definition.
\ir ../support/case.psql
select set_up_venue('{"discount_codes": {"SPRING": {"percent_off": 10}}}'), set_up_venue();
select throws_code(
  $$ select booking.create_hold('club', null, 'game', '2027-03-04 09:00', build_contact('ana'), discount_code => 'SPRING') $$,
  'invalid_discount_code', 'create_hold rejects a removed code with invalid_discount_code'
);

-- Codes for the seats of a class at USD 22.
\ir ../support/case.psql
select set_up_venue(game => '{"price": "22", "seats": 20}', patch => '{"discount_codes": {
  "FRIEND": {"percent_off": 100, "max_seats": 1, "max_uses": 1}, "GROUP": {"percent_off": 50, "max_uses": 3, "counts": "seats"}
}}');
select from booking.schedule_class('club', get_token('owner'), 'game', '2027-03-10 10:00');
select is((price).total, 6600::bigint, 'create_hold discounts one of four seats when max_seats is 1')
from booking.create_hold('club', null, 'game', '2027-03-10 10:00', build_contact('wen'), guests => 4, discount_code => 'FRIEND');
select is((price).total, 2200::bigint, 'create_hold discounts every seat with a code that counts seats')
from booking.create_hold('club', null, 'game', '2027-03-10 10:00', build_contact('wen'), guests => 2, discount_code => 'GROUP');
select throws_code(
  $$
    select booking.create_hold(
      'club', null, 'game', '2027-03-10 10:00', build_contact('wen'), guests => 2, discount_code => 'GROUP'
    )
  $$,
  'discount_used_up', 'create_hold counts each seat against max_uses when counts is seats'
);

\ir ../support/teardown.psql
