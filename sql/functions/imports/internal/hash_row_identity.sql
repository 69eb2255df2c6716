-- The key in imported_rows of a row of p_kind. Stored keys cannot be recomputed, so the hashed text must never change.
create or replace function booking_core.hash_row_identity(
  p_caller booking_core.caller, p_kind text, p_identity text[], p_external_id text default null
)
returns bytea
language sql stable
as $$
  select booking_core.hash_lock_key(p_caller, p_kind, coalesce('id ' || p_external_id, p_identity::text))
$$;
