-- The finish_erasure job, which repeats an erasure after 5 minutes.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
\ir fixtures.psql
select plan(1);

-- A hold whose transaction read the customer before the erasure and committed after it.
\ir ../support/case.psql
select set_up_venue(), add_customer('olga'), add_hold('concurrent_hold', '2027-03-04 10:00');
select from booking.erase_customer('club', get_token('owner'), get_id('olga'));
update stored.holds set customer_id = get_id('olga'), contact = ('Olga', 'olga@example.com', null);
select advance_clock('5 minutes'), run_job(get_id('olga'));
select is_empty(
  $$ select list_matching_tables('olga@') $$, 'the finish_erasure job erases a hold that committed after erase_customer'
);

\ir ../support/teardown.psql
