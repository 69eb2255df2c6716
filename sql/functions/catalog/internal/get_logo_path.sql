-- Returns the URL of the tenant's logo, relative to the server's root, or null if the tenant has no logo.
create or replace function booking_core.get_logo_path(p_tenant text)
returns text
language plpgsql stable
as $$
begin
  return (
    select '/v1/' || l.tenant || '/logo?version=' || l.version from booking_data.logos l where l.tenant = p_tenant
  );
end
$$;
