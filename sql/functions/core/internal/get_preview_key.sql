-- Identifies the latest preview of p_change, an operation's name and arguments, by this caller.
create or replace function booking_core.get_preview_key(p_caller booking_core.caller, p_change record)
returns bytea
language plpgsql stable
as $$
begin
  return booking_core.hash_text('preview ' || p_caller.id::text || ' ' || booking_core.format_request(p_change));
end
$$;
