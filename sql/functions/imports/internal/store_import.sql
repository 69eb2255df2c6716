-- Stores p_import in a transaction-local setting, which get_current_import reads.
create or replace function booking_core.store_import(p_import booking_core.import)
returns void
language sql
as $$
  select set_config('slotkeeper.import', to_jsonb(p_import)::text, true)
$$;
