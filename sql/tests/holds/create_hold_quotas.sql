-- booking.create_hold: weekly quotas
\ir ../support/setup.psql
select plan(15);

-- Sets up the club with a quota of 2 games a week, and the customer tove.
create function set_up_weekly_quota() returns void language sql as $$
  select set_up_club('{"quotas": {"weekly": {"per_week": 2, "services": ["game"]}}}');
  select add_customer('tove', tier => 'member')
$$;

-- Sets up the club in Los Angeles with a quota of 1 evening booking a week, which ravi uses on Monday 2027-05-31.
create function set_up_peak_quota() returns void language sql as $$
  select set_clock('2027-05-30 09:00');
  select set_up_club(time_zone => 'America/Los_Angeles', patch => '{"quotas": {"peak": {
    "per_week": 1, "times": [{"days": ["mon", "tue", "wed", "thu", "fri", "sat", "sun"], "from": "18:00", "to": "22:00"}]
  }}}');
  select add_customer('ravi');
  select add_desk_booking('monday', '2027-05-31 18:00-07', email => 'ravi@example.com')
$$;

-- A series with three occurrences in one week.
\ir ../support/case.psql
select set_up_weekly_quota();
select throws_without_changes(
  $$
    select booking.create_series(
      'club', get_token('desk'), 'game', '14:00', '2027-03-01', count => 3, weekdays => '{mon,wed,fri}',
      customer => build_contact('tove'), resource => 'court'
    )
  $$,
  'quota_reached', 'create_series counts its own occurrences against the quota'
);

-- A customer whose active holds fill the quota.
\ir ../support/case.psql
select set_up_weekly_quota(), add_hold('first', '2027-03-03 12:00', caller => 'tove'),
  add_hold('second', '2027-03-04 12:00', caller => 'tove');
select throws_without_changes(
  $$ select booking.create_hold('club', get_token('tove'), 'game', '2027-03-05 12:00') $$,
  'quota_reached', 'create_hold counts active holds against the quota'
);
select is(
  (booking.explain_time('club', get_token('tove'), 'game', '2027-03-05 12:00', 'court')).reason,
  'quota', 'explain_time returns quota when the customer has reached it'
);
select is_empty(
  $$ select * from booking.availability('club', get_token('tove'), 'game', '2027-03-05', '2027-03-08', personal => true) $$,
  'availability with personal omits a week whose quota is reached'
);
select throws_code(
  $$ select booking.create_hold('club', get_token('desk'), 'game', '2027-03-05 12:00', build_contact('tove')) $$,
  'quota_reached', 'create_hold applies the quota to a hold that staff create'
);
select lives_ok(
  $$
    select booking.confirm_hold('club', get_token('desk'), id, 'cash')
    from booking.create_hold('club', get_token('desk'), 'game', '2027-03-05 12:00', build_contact('tove'), override => true)
  $$,
  'create_hold with override bypasses the quota'
);
select advance_clock('11 minutes');
select is(
  (booking.explain_time('club', get_token('tove'), 'game', '2027-03-05 15:00', 'court')).reason,
  'available', 'expired holds do not count against the quota'
);
select has_no_violations('an override of a quota');

-- The boundaries of the week.
\ir ../support/case.psql
select set_up_peak_quota();
select throws_code(
  $$ select booking.create_hold('club', get_token('ravi'), 'game', '2027-06-02 18:00-07') $$,
  'quota_reached', 'create_hold applies a quota to a week that spans two months'
);
select throws_code(
  $$ select booking.create_hold('club', get_token('ravi'), 'game', '2027-06-06 21:00-07') $$,
  'quota_reached', 'create_hold applies a quota until the end of the local Sunday'
);
select lives_ok(
  $$ select booking.create_hold('club', get_token('ravi'), 'game', '2027-06-07 18:00-07') $$,
  'create_hold starts a new quota week on the local Monday'
);

-- A quota that is limited to peak times.
\ir ../support/case.psql
select set_up_peak_quota();
select lives_ok(
  $$
    select register_name('off-peak', id)
    from booking.create_hold('club', get_token('desk'), 'game', '2027-06-02 17:00-07', build_contact('ravi'))
  $$,
  'create_hold does not count a start outside the quota''s times'
);
select from booking.confirm_hold('club', get_token('desk'), get_id('off-peak'), 'cash');
select throws_code(
  $$ select booking.move_booking('club', get_token('ravi'), get_booking_id('off-peak'), '2027-06-02 19:00-07') $$,
  'quota_reached', 'move_booking rejects a move into the times of a full quota with quota_reached'
);
select lives_ok(
  $$ select booking.move_booking('club', get_token('ravi'), get_booking_id('monday'), '2027-06-03 19:00-07') $$,
  'move_booking does not count the moved booking against the quota'
);
select has_no_violations('moves under a quota');

\ir ../support/teardown.psql
