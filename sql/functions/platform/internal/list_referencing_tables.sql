-- Lists the users' tables that have a foreign key to booking_data, with the number of their rows that this transaction
-- has deleted or updated.
create or replace function booking_core.list_referencing_tables()
returns table (table_name text, changed_row_count bigint)
language sql
as $$
  select distinct k.conrelid::regclass::text,
    pg_stat_get_xact_tuples_deleted(k.conrelid) + pg_stat_get_xact_tuples_updated(k.conrelid)
  from pg_constraint k join pg_class referenced on referenced.oid = k.confrelid
  where referenced.relnamespace = 'booking_data'::regnamespace
    and k.connamespace not in ('booking_data'::regnamespace, 'booking_core'::regnamespace)
$$;
