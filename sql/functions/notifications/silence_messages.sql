create or replace function booking_ops.silence_messages()
returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
begin
  perform set_config('slotkeeper.quiet', 'on', true);
end
$$;

comment on function booking_ops.silence_messages is
'Suppresses mail and notifications to customers and staff for the rest of the transaction, for example during an import.
Alerts, later reminders, calendars, webhooks and the event feed are not affected.';
