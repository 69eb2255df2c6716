-- booking.explain_time
\ir ../support/setup.psql
select plan(14);

-- A booking at 10:00, for a service with 120 minutes of notice and a buffer of 30 minutes.
\ir ../support/case.psql
select set_up_club(game => '{"notice_minutes": 120, "buffer_after_minutes": 30}', resource => '{"step_minutes": 30}');
select set_clock('2027-03-01 10:00'), add_desk_booking('leif', '2027-03-02 10:00', resource => 'court');
select is(
  (booking.explain_time('club', null, 'game', starts_at, resource => 'court')).reason,
  expected, format('explain_time returns %s for a start %s', expected, label)
)
from (values
  (timestamptz '2027-03-02 23:00', 'closed', 'after closing time'),
  ('2027-03-02 21:30', 'closed', 'that would end after closing time'),
  ('2027-03-02 12:10', 'closed', 'between two slots'),
  ('2027-03-01 11:00', 'notice', 'inside the notice period'),
  ('2027-03-02 10:30', 'full', 'that overlaps a booking'),
  ('2027-03-02 11:00', 'buffer', 'inside the buffer of a booking'),
  ('2027-03-02 09:00', 'buffer', 'whose own buffer overlaps a booking'),
  ('2027-03-02 11:30', 'available', 'at the end of a buffer')
) starts (starts_at, expected, label);

-- Days are released 5 days ahead at 10:00, and to members 30 days ahead. The horizon is 14 days.
\ir ../support/case.psql
select set_up_club(game => '{"releases": [{"days_ahead": 5, "at": "10:00"}, {"tier": "member", "days_ahead": 30}]}');
select add_customer('tove', tier => 'member');
select is(
  (booking.explain_time('club', null, 'game', '2027-03-06 12:00', 'court')).reason,
  'not_released', 'explain_time returns not_released before the day''s release'
);
select is(
  (booking.explain_time('club', get_token('tove'), 'game', '2027-03-06 12:00', 'court')).reason,
  'available', 'explain_time applies a membership tier''s earlier release'
);
select is(get_remaining('2027-03-06 12:00'), 0, 'availability omits a day before its release');
select throws_without_changes(
  $$ select booking.create_hold('club', null, 'game', '2027-03-06 12:00', build_contact('ben')) $$,
  'not_released', 'create_hold rejects a day before its release with not_released'
);
select set_clock('2027-03-01 10:00');
select is(get_remaining('2027-03-06 12:00'), 2, 'availability lists a day from the time of its release');
select is(
  (booking.explain_time('club', get_token('tove'), 'game', '2027-03-20 12:00', 'court')).reason,
  'not_released', 'explain_time returns not_released beyond the horizon, even within a membership tier''s release'
);

\ir ../support/teardown.psql
