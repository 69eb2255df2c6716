create or replace function booking_core.parse_page_size(p_limit integer)
returns integer
language sql stable
as $$
  select booking_core.check_integer_range(coalesce(p_limit, 100), 'limit', 1, 1000)
$$;
