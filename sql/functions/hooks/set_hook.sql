create or replace function booking_ops.set_hook(tenant text, kind text, function_name text)
returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller;
  v_old_name text;
  v_new_name text;
begin
  perform booking_core.require_administrator();
  perform booking_core.enter_tenant(tenant);
  perform booking_core.check_choice(kind, 'kind', '{validate,price}');
  perform booking_core.lock_tenant(tenant);
  -- Read the row again, because a concurrent call may have changed it before the lock was acquired.
  v_caller := booking_core.enter_tenant(tenant);
  v_old_name := booking_core.get_hook_name(v_caller.settings, kind);

  if v_old_name is not null then
    perform booking_core.drop_hook_wrapper(tenant, kind, v_old_name);
  end if;
  if function_name is not null then
    v_new_name := booking_core.create_hook_wrapper(tenant, kind, booking_core.find_hook_function(function_name, kind));
  end if;

  update booking_data.tenants t
  set validate_hook = case when kind = 'validate' then v_new_name else t.validate_hook end,
      price_hook = case when kind = 'price' then v_new_name else t.price_hook end
  where t.tenant = v_caller.tenant;
  perform booking_core.notify_tenant_change(tenant);
end
$$;

comment on function booking_ops.set_hook is 'Registers, replaces or removes a tenant''s hook. The hook runs with the
privileges of its owner. Only a database administrator who is a member of that role can call this function.

kind: `validate` for a function that returns `text`, or `price` for one that returns `bigint`.
function_name: The name of a function whose only argument is a `booking.hook_request`. The schema defaults to `public`. Null removes the hook.';
