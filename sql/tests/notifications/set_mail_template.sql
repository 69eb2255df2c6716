-- booking.set_mail_template
\ir ../support/setup.psql
select plan(8);

-- A body with an unknown variable, an expression or invalid syntax.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  format($$ select booking.set_mail_template('club', get_token('owner'), kind => 'move', language => 'en', body => %L) $$, body),
  'body', 'set_mail_template rejects the body ' || body
)
from unnest(array['{{ email }}', '{{ name.__class__ }}', '{% for x in name %}', '{{ 9**9**9 }}', '{{{ name }}', '{# x']) body;

-- An override that is set and then removed.
\ir ../support/case.psql
select set_up_venue();
select is(
  (booking.set_mail_template('club', get_token('owner'), kind => 'move', language => 'en', body => 'Hello {{ name }}')).body,
  'Hello {{ name }}', 'set_mail_template accepts a body with a documented variable'
);
select from booking.set_mail_template('club', get_token('owner'), kind => 'move', language => 'en');
select is_empty('table stored.mail_templates', 'set_mail_template without subject, body or html deletes the override');

\ir ../support/teardown.psql
