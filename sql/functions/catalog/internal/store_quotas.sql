create or replace function booking_core.store_quotas(p_tenant text, p_entries jsonb)
returns void
language plpgsql
as $$
begin
  delete from booking_data.quotas q where q.tenant = p_tenant;

  insert into booking_data.quotas (tenant, code, per_week, services, tiers, times)
  select p_tenant, e.key, v.per_week, v.services, v.tiers, booking_core.build_week_minute_ranges(v.times)
  from jsonb_each(p_entries) e,
    jsonb_to_record(e.value) v (per_week integer, services text[], tiers text[], times jsonb)
  on conflict do nothing;
end
$$;
