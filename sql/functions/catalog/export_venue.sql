create or replace function booking_ops.export_venue(tenant text)
returns jsonb
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller   booking_core.caller := booking_core.enter_tenant(tenant);
  v_file     booking_data.venue_files := booking_core.load_venue_file(v_caller.tenant);
  v_accounts jsonb;
begin
  -- put_stripe_account can change an account without changing the definition, so these keys come from its row.
  select coalesce(jsonb_object_agg(e.key, e.value || case when a.code is null then '{}' else jsonb_build_object(
    'api_base', a.api_base, 'starts_at', nullif(a.starts_at, '-infinity')
  ) end), '{}')
  into v_accounts
  from jsonb_each(v_file.definition -> 'stripe_accounts') e
  left join (select * from booking_data.stripe_accounts s where s.tenant = v_caller.tenant) a on a.code = e.key;

  return booking_core.format_venue(v_file.definition)
    || jsonb_build_object('version', v_file.revision, 'stripe_accounts', jsonb_strip_nulls(v_accounts));
end
$$;

comment on function booking_ops.export_venue is 'Returns the tenant''s venue file as JSON, with the operator''s keys and
its `version`, and without secrets. Passing the result to `apply_venue` changes nothing.';
