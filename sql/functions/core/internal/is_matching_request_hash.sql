-- A release can append optional arguments to an operation. A hash stored before the upgrade therefore also matches
-- p_arguments without some of its trailing nulls.
create or replace function booking_core.is_matching_request_hash(p_arguments text, p_hash bytea)
returns boolean
language sql stable
as $$
  select exists (
    select from generate_series(0, length(substring(p_arguments from '(,*)\)$'))) null_count
    where booking_core.hash_text(left(p_arguments, -1 - null_count) || ')') = p_hash
  )
$$;
