create or replace function booking_ops.lock_destination_secrets(tenant text)
returns table (id uuid, secrets text)
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  return query
  select d.id, d.secrets from booking_data.destinations d
  where d.tenant = v_caller.tenant and d.secrets is not null
  order by d.id for no key update;
end
$$;

comment on function booking_ops.lock_destination_secrets is
'Locks and returns a tenant''s encrypted Slack and Google secrets. Call reseal_destination in the same transaction.';
