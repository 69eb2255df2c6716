-- Returns the URL of the web page p_page, or null if the tenant has no public_url. p_secret goes in the fragment, which
-- browsers do not send to any server.
create or replace function booking_core.build_page_url(
  p_caller booking_core.caller, p_page text, p_parameter_name text, p_secret text
)
returns text
language sql immutable
as $$
  select (p_caller.settings).public_url || '/' || p_caller.tenant || '/' || p_page
    || '#' ||p_parameter_name || '=' || p_secret
$$;
