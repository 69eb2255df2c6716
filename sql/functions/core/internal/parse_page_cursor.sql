-- A cursor is the id of the last item of the previous page. A null p_cursor gives the nil UUID, which sorts first.
create or replace function booking_core.parse_page_cursor(p_cursor text)
returns uuid
language sql stable
as $$
  select coalesce(booking_core.parse_uuid(to_jsonb(p_cursor), 'cursor'), '00000000-0000-0000-0000-000000000000')
$$;
