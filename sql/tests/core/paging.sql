-- Cursors and page sizes of list operations
\ir ../support/setup.psql
select plan(14);

-- Four API keys, customers and bookings, of which three bookings share a start.
\ir ../support/case.psql
select set_up_venue(court => '{"capacity": 3}'), add_key('manager'), add_key('provider'), add_key('backend');
select add_paid_booking('ana', '2027-03-02 12:00');
select add_paid_booking(name, '2027-03-02 10:00') from unnest('{ben,cai,dee}'::text[]) name;
select results_eq(
  format($$
    with recursive pages (page) as (
      select booking.%1$I('club', get_token('owner'), "limit" => %2$s)
      union all
      select booking.%1$I('club', get_token('owner'), "limit" => %2$s, cursor => (page).next)
      from pages where (page).next is not null
    )
    select i.id from pages, unnest((page).items) i
  $$, operation, page_size),
  expected_query, format('%s in pages of %s returns each item once, in order', operation, page_size)
)
from (values
  ('list_keys', 'select id from stored.api_keys order by id'),
  ('list_customers', 'select id from stored.customers order by id'),
  ('list_bookings', 'select booking_id from stored.holds order by starts_at, booking_id')
) lists (operation, expected_query), generate_series(1, 3) page_size;
select is(
  (booking.list_keys('club', get_token('owner'), "limit" => 4)).next,
  null, 'list_keys returns a null next for a last page that is exactly full'
);
select is(
  cardinality(
    (booking.list_bookings('club', get_token('owner'), "from" => '2027-03-02 10:00', "to" => '2027-03-02 12:00')).items
  ),
  3, 'list_bookings includes the start of its range and excludes the end'
);

-- An invalid limit or cursor.
\ir ../support/case.psql
select set_up_venue();
select throws_field(
  format($$ select booking.list_keys('club', get_token('owner'), "limit" => %s) $$, page_size),
  'limit', format('list_keys rejects a limit of %s', page_size)
)
from unnest('{0,1001}'::integer[]) page_size;
select throws_field(
  $$ select booking.list_keys('club', get_token('owner'), cursor => 'x') $$, 'cursor', 'list_keys rejects a malformed cursor'
);

\ir ../support/teardown.psql
