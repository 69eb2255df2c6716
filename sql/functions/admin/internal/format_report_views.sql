-- Returns Slotkeeper's views in booking_report as a comma-separated list, for GRANT and REVOKE.
create or replace function booking_core.format_report_views()
returns text
language sql stable
as $$
  select string_agg(c.oid::regclass::text, ', ' order by c.relname)
  from pg_class c
  where c.relnamespace = 'booking_report'::regnamespace and c.relkind = 'v' and c.relowner = 'slotkeeper_owner'::regrole
$$;
