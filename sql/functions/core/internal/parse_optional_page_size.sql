-- The page size of a list that returns rows instead of a page. A null p_limit stays null, which returns every row.
create or replace function booking_core.parse_optional_page_size(p_limit integer)
returns integer
language sql stable
as $$
  select case when p_limit is not null then booking_core.parse_page_size(p_limit) end
$$;
