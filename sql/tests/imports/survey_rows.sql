-- booking_ops.survey_rows
\ir ../support/setup.psql
select plan(3);

-- A file with an ambiguous date in line 2, and a date that can only be day-first in line 3.
\ir ../support/case.psql
select set_up_venue();
select '[
  {"line": 2, "cells": ["Ana", "game", "04/03/2027 10:00", "0"]}, {"line": 3, "cells": ["Ben", "game", "25/03/2027 10:00", "0"]}
]' as batch \gset
select from booking_ops.begin_import(
  'club', 'bookings', '[{"delimiter": ",", "line": 1, "cells": ["name", "service", "starts_at", "paid"]}]'
);
select from booking_ops.survey_rows('club', :'batch');
select is(
  booking_ops.import_rows('club', :'batch') -> 'mistakes', '[]',
  'import_rows accepts an ambiguous date after survey_rows has found the date order in a later row'
);
select results_eq(
  $$ select starts_at from stored.holds order by starts_at $$, array[timestamptz '2027-03-04 10:00', '2027-03-25 10:00'],
  'survey_rows applies the date order of one row to the whole file'
);

-- No import is in progress.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  $$ select booking_ops.survey_rows('club', '[]') $$,
  'malformed_request', 'survey_rows raises malformed_request before begin_import'
);

\ir ../support/teardown.psql
