create or replace function booking_core.check_reference(p_external_id text, p_metadata jsonb)
returns void
language plpgsql stable
as $$
begin
  if length(p_external_id) > 200 then
    perform booking_core.raise_field_error('external_id', 'must be at most 200 characters');
  elsif octet_length(booking_core.parse_jsonb(p_metadata, 'metadata')::text) > 4000 then
    perform booking_core.raise_field_error('metadata', 'must be at most 4,000 bytes as JSON');
  end if;
end
$$;
