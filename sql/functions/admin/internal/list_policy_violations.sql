-- Lists bookings whose moves and cancellation together refunded more money than the policy's highest return_percent
-- allows, unless an owner made one of the changes or refunds.
create or replace function booking_core.list_policy_violations(p_tenant text)
returns table (invariant text, subject text, detail text)
language sql stable
as $$
  with totals as (
    select h.id, h.booking_id, h.policy_deposit,
           (select coalesce(max(t.return_percent), 0) from unnest((h.policy).cancellation) t where not t.as_credit)
             as return_percent,
           (select sum(a.amount) from booking_data.allocations a where a.tenant = p_tenant and a.hold_id = h.id) as paid
    from booking_data.holds h
    where h.tenant = p_tenant and h.policy_deposit is not null and h.venue_refund is distinct from 'money'
  )
  select 'refund_within_policy', coalesce(t.booking_id, t.id)::text, format(
    '%s of the %s paid was refunded as money, with a deposit of %s', sum(r.amount), t.paid, t.policy_deposit
  )
  from totals t
  join booking_data.refunds r on r.tenant = p_tenant and r.hold_id = t.id
  where r.method <> 'credit' and not r.superseded and r.reason in ('surplus', 'cancelled', 'venue_change')
    and not exists (
      select from booking_data.events e
      where e.tenant = p_tenant and e.subject_id in (t.id, t.booking_id) and e.actor_role = 'owner'
        and e.type in ('hold.moved', 'hold.cancelled', 'booking.moved', 'booking.cancelled', 'booking.seats_reduced')
    )
    and not exists (
      select from booking_data.events e
      where e.tenant = p_tenant and e.subject_id = r.id and e.type = 'refund.requested' and e.actor_role = 'owner'
    )
  group by t.id, t.booking_id, t.paid, t.policy_deposit, t.return_percent
  having sum(r.amount) > t.paid - t.policy_deposit * (100 - t.return_percent) / 100
$$;
