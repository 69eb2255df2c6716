-- Returns whether any quota of p_venue counts the service p_service.
create or replace function booking_core.has_quotas(p_venue jsonb, p_service text)
returns boolean
language plpgsql immutable
as $$
begin
  return exists (select from jsonb_each(p_venue -> 'quotas') q where coalesce(q.value -> 'services' ? p_service, true));
end
$$;
