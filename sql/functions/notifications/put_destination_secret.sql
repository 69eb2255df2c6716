create or replace function booking_ops.put_destination_secret(
  tenant text, channel text, code text, secrets text, fingerprint text
)
returns boolean
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller          booking_core.caller := booking_core.enter_tenant(tenant);
  v_old_destination booking_data.destinations;
begin
  select * into v_old_destination from booking_data.destinations d
  where d.tenant = v_caller.tenant and d.channel = put_destination_secret.channel
    and d.code = put_destination_secret.code;
  if not found then
    perform booking_core.raise_error('not_found', 'The venue file has no such channel or calendar.');
  end if;

  update booking_data.destinations d
  set secrets = put_destination_secret.secrets, fingerprint = put_destination_secret.fingerprint
  where d.tenant = v_old_destination.tenant and d.id = v_old_destination.id;
  return (v_old_destination.fingerprint <> fingerprint) is true;
end
$$;

comment on function booking_ops.put_destination_secret is
'Stores the secret of a Slack channel or Google calendar. Returns true if it replaces a different secret.
channel: Either slack or google_calendar.
code: The code of the channel or calendar in the venue file.
secrets: The secret, encrypted by the caller.
fingerprint: A hash of the plaintext secret, used to detect a change.';
