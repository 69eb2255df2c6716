-- Lists the functions in the booking schema whose comment starts with a route line, such as "POST /holds 201".
-- For a set-returning function, list_key is the JSON key of the array: the word that ends the route line, or "rows".
create or replace function booking_core.list_http_operations()
returns table (id oid, name text, method text, path text, status integer, result regtype, list_key text)
language sql stable
as $$
  select p.oid, p.proname::text, m.route[1], m.route[2], coalesce(m.route[3]::integer, 200), p.prorettype::regtype,
         case when p.proretset then coalesce(m.route[4], 'rows') end
  from pg_proc p, regexp_match(
    obj_description(p.oid, 'pg_proc'), '^(GET|POST) (/\S+)(?: ([0-9]{3}))?(?: ([a-z_]+))?\n'
  ) m (route)
  where p.pronamespace = 'booking'::regnamespace and m.route is not null
  order by p.proname
$$;
