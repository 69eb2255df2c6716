create or replace function booking_ops.allow_hook(tenant text, kind text, function_name text)
returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
begin
  perform booking_core.require_administrator();
  if tenant is null then
    perform booking_core.raise_field_error('tenant', 'is required');
  end if;
  perform booking_core.check_choice(kind, 'kind', '{validate,price}');
  perform booking_core.create_hook_wrapper(tenant, kind, booking_core.find_hook_function(function_name, kind));
end
$$;

comment on function booking_ops.allow_hook is 'Allows a tenant that will be moved or imported into this database to
keep its hook. It does not change the hooks of any tenant. It requires the same privileges as `set_hook`.

kind: `validate` or `price`.
function_name: The name of the function, which must have the same schema and name as in the source database.';
