-- booking.list_mail_templates
\ir ../support/setup.psql
select plan(1);

-- Two overrides.
\ir ../support/case.psql
select set_up_venue();
select from booking.set_mail_template('club', get_token('owner'), kind => 'move', language => 'en', subject => 'Moved');
select from booking.set_mail_template('club', get_token('owner'), kind => 'balance', language => 'en', subject => 'Balance due');
select is(
  array(select subject from booking.list_mail_templates('club', get_token('owner'))), '{Balance due,Moved}',
  'list_mail_templates returns the overrides in order of kind'
);

\ir ../support/teardown.psql
