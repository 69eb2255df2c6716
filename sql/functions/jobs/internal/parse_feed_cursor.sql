-- A cursor of the event feed is the position of the last event that the client read. A null p_cursor gives 0.
create or replace function booking_core.parse_feed_cursor(p_cursor text)
returns bigint
language plpgsql stable
as $$
begin
  if p_cursor !~ '^[0-9]{1,18}$' then
    perform booking_core.raise_field_error('after', 'must be the position of an event');
  end if;

  return coalesce(p_cursor::bigint, 0);
end
$$;
