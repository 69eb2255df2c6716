create or replace function booking_core.check_provider(p_tenant text, p_id uuid, p_location text)
returns void
language plpgsql stable
as $$
begin
  if p_id is not null and not exists (
    select from booking_data.api_keys k
    where k.tenant = p_tenant and k.id = p_id and k.role = 'provider' and k.revoked_at is null
      and (k.locations is null or p_location = any (k.locations))
  ) then
    perform booking_core.raise_field_error(
      'provider_id', 'must be the id of a provider''s API key with access to this location'
    );
  end if;
end
$$;
