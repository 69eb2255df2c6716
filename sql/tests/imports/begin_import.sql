-- booking_ops.begin_import
\ir ../support/setup.psql
select plan(3);

-- A file with a title row, semicolons as delimiters, and an unknown column.
\ir ../support/case.psql
select set_up_venue();
select is(
  booking_ops.begin_import('club', kind => 'customers', head => '[
    {"delimiter": ",", "line": 1, "cells": ["Customer export"]},
    {"delimiter": ",", "line": 2, "cells": ["name;email;shoe size"]},
    {"delimiter": ";", "line": 1, "cells": ["Customer export"]},
    {"delimiter": ";", "line": 2, "cells": ["name", "email", "shoe size"]}
  ]'),
  '{"delimiter": ";", "line": 2, "unused_columns": ["shoe size"], "mistakes": []}',
  'begin_import returns the delimiter and line of the row that names the most columns, and the unused columns'
);

-- Invalid arguments.
\ir ../support/case.psql
select set_up_venue();
select throws_code(
  $$ select booking_ops.begin_import('club', kind => 'customers', head => '[]') $$,
  'malformed_request', 'begin_import rejects a file without a header row with malformed_request'
);
select throws_field(
  $$ select booking_ops.begin_import('club', kind => 'invoices', head => '[]') $$,
  'kind', 'begin_import rejects an unknown kind'
);

\ir ../support/teardown.psql
