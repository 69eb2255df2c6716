-- Lists a function's arguments. fallback is the default expression, and source is the part of an HTTP request that
-- supplies the value. meaning comes from the line "name: Description." in the function's comment, or else from the
-- standard descriptions below.
create or replace function booking_core.list_function_arguments(p_function oid)
returns table (number integer, name text, type regtype, fallback text, source text, meaning text)
language sql stable
as $$
  select a.number, a.name, p.proargtypes[a.number - 1]::regtype, pg_get_function_arg_default(p.oid, a.number),
         case
           when a.name in ('tenant', 'token', 'idempotency_key', 'visitor') then 'server'
           when strpos(split_part(c.comment, e'\n', 1), '{' || a.name || '}') > 0 then 'path'
           when starts_with(c.comment, 'GET ') then 'query'
           else 'body'
         end,
         coalesce(substring(c.comment from '(?n)^' || a.name || ': (.*)$'), case a.name
           when 'tenant' then 'The code of the tenant.'
           when 'token' then 'The caller''s API key or token, or null for an anonymous caller.'
           when 'cursor' then 'The `next` value from the previous response'
             || coalesce(', which is the `' || f.field_name || '` of its last row', '')
             || '. Omit it to get the first page.'
           when 'limit' then 'The maximum number of items in the page, from 1 to 1000. '
             || case when p.proretset then 'By default, all items are returned.' else 'The default is 100.' end
           when 'version' then 'The `version` that the edit is based on. The call fails if the record has changed '
             'since that version. Omit it to skip the check.'
           when 'idempotency_key' then 'A unique string for the request. A repeated call with the same credential, '
             'idempotency key and arguments changes nothing and returns the first result.'
           when 'visitor' then 'An identifier of an anonymous caller, to which per-visitor limits apply. The server '
             'derives it from the client''s IP address.'
         end)
  from pg_proc p
  left join booking_core.list_cursor_fields() f on f.operation = p.proname
  cross join obj_description(p.oid, 'pg_proc') c (comment)
  cross join lateral (select n, p.proargnames[n] from generate_series(1, p.pronargs) n) a (number, name)
  where p.oid = p_function
  order by a.number
$$;
