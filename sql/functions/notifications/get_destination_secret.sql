create or replace function booking_ops.get_destination_secret(tenant text, channel text, code text)
returns text
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.enter_tenant(tenant);
begin
  return (
    select d.secrets from booking_data.destinations d
    where d.tenant = v_caller.tenant and d.channel = get_destination_secret.channel
      and d.code = get_destination_secret.code
  );
end
$$;

comment on function booking_ops.get_destination_secret is
'Returns the encrypted secret of a Slack channel or Google calendar, or null if none is stored.
channel: Either slack or google_calendar.
code: The code of the channel or calendar in the venue file.';
