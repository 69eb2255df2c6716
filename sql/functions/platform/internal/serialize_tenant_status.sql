create or replace function booking_core.serialize_tenant_status(p_settings booking_data.tenants)
returns booking_ops.tenant_status
language sql immutable
as $$
  select p_settings.tenant, p_settings.name, case
    when p_settings.deletion_phase is not null then 'deleting'
    when p_settings.suspended_at is not null then 'suspended'
    else 'active'
  end, p_settings.suspended_at, p_settings.self_service is true
$$;
