create or replace function booking_core.serialize_credit(p_caller booking_core.caller, p_customer_id uuid)
returns booking.credit
language sql
as $$
  select (p_caller.settings).currency,
         coalesce(
           sum(v.balance) filter (where not v.frozen and (v.lot).unit = (p_caller.settings).currency), 0
         )::bigint,
         coalesce(sum(v.balance) filter (where not v.frozen and (v.lot).unit = 'visits'), 0)::bigint,
         coalesce(array_agg((
           (v.lot).id, (v.lot).unit, (v.lot).granted, v.balance, (v.lot).pack, (v.lot).services,
           nullif((v.lot).expires_at, 'infinity'), v.frozen
         )::booking.credit_lot order by (v.lot).expires_at, (v.lot).id), '{}')
  from booking_core.list_active_lots(p_caller.tenant, p_customer_id, booking_core.get_current_time()) v
$$;
