create or replace function booking_ops.request_sign_up(fields jsonb, public_url text, visitor text default null)
returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp set timezone = 'UTC'
as $$
declare
  c_fields        constant text[] := '{name,code,email,currency,time_zone}'::text[];
  c_mailbox_limit constant integer := 3;
  c_visitor_limit constant integer := 10;
  c_overall_limit constant integer := 100;
  v_caller        booking_core.caller;
  v_field         text;
  v_contact       booking.contact;
  v_sign_up       booking_data.sign_ups;
  v_counts        record;
begin
  if public_url is null then
    perform booking_core.raise_field_error('public_url', 'is required');
  end if;
  perform booking_core.check_object(fields, null, c_fields);
  foreach v_field in array c_fields loop
    perform booking_core.check_name(booking_core.parse_text(fields -> v_field, v_field), v_field);
  end loop;
  v_contact := booking_core.check_contact((fields ->> 'name', fields ->> 'email', null), '', p_needs_email => true);
  v_sign_up.venue := jsonb_build_object(
    'tenant', jsonb_build_object('code', fields -> 'code', 'name', v_contact.name, 'currency', fields -> 'currency'),
    'locations', jsonb_build_object(
      'main', jsonb_build_object('name', v_contact.name, 'time_zone', fields -> 'time_zone')
    )
  );
  perform booking_core.check_tenant_venue(v_sign_up.venue);
  perform booking_core.check_tenant_code_unused(fields ->> 'code');

  v_caller := booking_core.enter_platform_tenant();
  perform booking_core.lock_tenant(v_caller.tenant);
  v_sign_up.tenant := v_caller.tenant;
  v_sign_up.id := booking_core.generate_id();
  v_sign_up.email := v_contact.email;
  -- Addresses that differ only in their +tag or their dots can share a mailbox.
  v_sign_up.mailbox := booking_core.hash_lock_key(
    v_caller, 'mailbox', replace(regexp_replace(v_contact.email, '\+.*@', '@'), '.', '')
  );
  v_sign_up.visitor := booking_core.hash_lock_key(v_caller, 'visitor', visitor);
  v_sign_up.public_url := rtrim(public_url, '/');
  v_sign_up.created_at := booking_core.get_current_time();

  -- Used links count too, so no response depends on whether an address has a tenant.
  select count(*) filter (where s.mailbox = v_sign_up.mailbox) as mailbox,
    count(*) filter (where s.visitor = v_sign_up.visitor) as visitor,
    count(*) filter (where s.created_at > v_sign_up.created_at - interval '1 hour') as overall
  into v_counts
  from booking_data.sign_ups s
  where s.tenant = v_caller.tenant and s.created_at > v_sign_up.created_at - interval '24 hours';
  if v_counts.mailbox >= c_mailbox_limit or v_counts.visitor >= c_visitor_limit or v_counts.overall >= c_overall_limit
  then
    perform booking_core.raise_error('rate_limited', 'Too many sign-up links were requested. Try again later.');
  end if;

  insert into booking_data.sign_ups values (v_sign_up.*);
  perform booking_core.enqueue_job(v_caller.tenant, 'send_sign_up', v_sign_up.id);
  return jsonb_build_object('expires_in_minutes', booking_core.get_sign_up_link_minutes());
end
$$;

comment on function booking_ops.request_sign_up is 'Emails a single-use link that creates a tenant, and returns its
`expires_in_minutes`. The mail contains none of the fields. In 24 hours, a mailbox gets at most 3 links and a visitor
can request 10. At most 100 are sent in an hour.

fields: An object with the `name`, `code`, `currency` and `time_zone` of the business, and its owner''s `email`.
public_url: The base URL at which customers reach the server.
visitor: An identifier of the anonymous caller, such as an IP address, for rate limiting.';
