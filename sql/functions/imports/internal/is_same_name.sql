-- Whether two names can be one person's: one contains the other, however they are spelled. Null if either is null.
create or replace function booking_core.is_same_name(p_first text, p_second text)
returns boolean
language sql immutable
as $$
  select strpos(n.first, n.second) > 0 or strpos(n.second, n.first) > 0
  from (
    select booking_core.normalize_search_text(p_first), booking_core.normalize_search_text(p_second)
  ) n (first, second)
$$;
