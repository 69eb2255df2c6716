-- Returns the NOTIFY channel of a location. The name is a hash, because PostgreSQL limits channel names to 63 bytes.
create or replace function booking_core.get_live_channel(p_tenant text, p_location text)
returns text
language sql stable
as $$
  select 'slotkeeper_' || to_hex(hashtextextended(p_tenant || '/' || p_location collate "C", 0))
$$;
