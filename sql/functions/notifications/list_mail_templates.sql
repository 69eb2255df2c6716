create or replace function booking.list_mail_templates(tenant text, token text)
returns setof booking.mail_template
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller booking_core.caller := booking_core.authorize_operation(tenant, token, 'list_mail_templates');
begin
  return query
  select t.kind, t.language, t.subject, t.body, t.html from booking_data.mail_templates t
  where t.tenant = v_caller.tenant order by 1, 2;
end
$$;

comment on function booking.list_mail_templates is 'GET /mail_templates items
Lists the mail templates that the tenant has overridden.';
