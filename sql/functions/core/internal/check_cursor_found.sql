-- Raises an error unless p_found, which tells whether the row that a list's cursor identifies exists.
create or replace function booking_core.check_cursor_found(p_found boolean)
returns void
language plpgsql stable
as $$
begin
  if not p_found then
    perform booking_core.raise_field_error('cursor', 'must identify an existing row of this list');
  end if;
end
$$;
