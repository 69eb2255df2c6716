-- booking.list_venue_keys
\ir ../support/setup.psql
select plan(3);

-- An owner and a manager.
\ir ../support/case.psql
select set_up_venue(), add_key('manager');
select results_eq(
  $$ select kind, choices, "default"::jsonb from booking.list_venue_keys('club', get_token('owner')) where key = 'as' $$,
  $$ values ('choice', '{refund,credit}'::text[], '"refund"'::jsonb) $$, 'list_venue_keys lists the choices and default of a key'
);
select is_empty(
  $$ select key from booking.list_venue_keys('club', get_token('owner')) where kind = 'variable' or key = 'api_base' $$,
  'list_venue_keys omits the operator''s keys'
);
select set_eq(
  $$ select key from booking.list_venue_keys('club', get_token('manager')) where editable and section = 'resources' $$,
  array['hours', 'exceptions', 'closures'], 'list_venue_keys marks the keys of a resource that a manager can edit'
);

\ir ../support/teardown.psql
