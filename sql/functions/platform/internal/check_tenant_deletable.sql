-- Raises money_outstanding or tenant_referenced if the tenant cannot be deleted.
create or replace function booking_core.check_tenant_deletable(p_settings booking_data.tenants)
returns void
language plpgsql
as $$
declare
  v_causes      jsonb;
  v_description text;
begin
  select jsonb_agg(m order by m.cause, m.unit), string_agg(format(
    '%s: %s (%s %s)', replace(m.cause, '_', ' '), m.count, round(m.amount / 10.0 ^ r.decimals, r.decimals), m.unit
  ), '; ' order by m.cause, m.unit)
  into v_causes, v_description
  from booking_core.list_outstanding_money(p_settings) m,
    lateral (
      select case when m.unit = 'visits' then 0 else (booking_core.get_currency_rules(m.unit)).decimals end
    ) r (decimals);
  if v_causes is not null then
    perform booking_core.raise_error(
      'money_outstanding', format('%s cannot be deleted, because it has %s.', p_settings.tenant, v_description),
      jsonb_build_object('causes', v_causes)
    );
  end if;

  -- Users' tables cannot be read here, so a trial deletion shows whether they reference the tenant.
  if exists (select from booking_core.list_referencing_tables()) then
    begin
      perform booking_core.set_deletion_phase(p_settings.tenant, 'purging');
      perform booking_core.delete_tenant_rows(p_settings.tenant, null);
      raise sqlstate 'SKUND';
    exception when sqlstate 'SKUND' then
      null;
    end;
  end if;
end
$$;
