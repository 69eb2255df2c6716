-- Returns whether p_url is an http or https URL of at most 2000 ASCII characters, with no user or fragment.
create or replace function booking_core.is_http_url(p_url text)
returns boolean
language sql immutable
as $$
  select (
    length(p_url) <= 2000 and p_url ~ '^https?://([A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?([/?][!"$-~]*)?$'
  ) is true
$$;
