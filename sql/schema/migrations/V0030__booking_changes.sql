create type booking_core.idempotent_request as (tenant text, arguments text, secret bytea, response text);
comment on column booking_core.idempotent_request.secret is 'Null if the request has no idempotency key.';
comment on column booking_core.idempotent_request.response is 'The stored response, or null if the request is new.';

create type booking_core.price_basis as (
  starts_at       timestamptz,
  minutes         integer,
  location        text,
  lines           booking.price_line[],
  is_venue_change boolean
);
comment on type booking_core.price_basis is 'A time with its service line and fee line, against which a move of a hold is priced.';
comment on column booking_core.price_basis.is_venue_change is 'In holds.venue_basis, whether the venue made the latest change.';

alter table booking_data.holds
  add column price_basis    booking_core.price_basis,
  add column venue_basis    booking_core.price_basis,
  add column policy_deposit bigint,
  add column policy_excess  bigint,
  add column venue_refund   text;
comment on column booking_data.holds.price_basis is 'What was bought, so that moving back restores the price. Null until its first change.';
comment on column booking_data.holds.venue_basis is 'While is_venue_change is true, what the customer had before the venue''s consecutive changes. Afterwards, what those changes left. Null until the venue first changes it.';
comment on column booking_data.holds.policy_deposit is 'The deposit that the cancellation policy applies to, which a cheaper move does not lower. Null means the price''s deposit.';
comment on column booking_data.holds.policy_excess is 'Credit that moves returned beyond what the cancellation policy allowed. Null means none.';
comment on column booking_data.holds.venue_refund is 'money or credit: how a cancellation returns everything, because the venue changed the start. Otherwise null.';

create type booking_core.refund_terms as (amount bigint, money_limit bigint, return_percent integer);
comment on column booking_core.refund_terms.money_limit is 'How much of the amount goes back the way it was paid. The rest is credit.';
comment on column booking_core.refund_terms.return_percent is 'The share of the deposit that is returned.';

alter table booking_data.refunds add column visit_count integer;
comment on column booking_data.refunds.visit_count is 'How many visits it returned. Null if it is money or money credit.';
update booking_data.refunds r
set visit_count = (
  select coalesce(sum(e.amount), 0) from booking_data.credit_entries e
  where e.tenant = r.tenant and e.reference_id = r.id and e.type = 'return'
)
from booking_data.payments p
where p.tenant = r.tenant and p.id = r.payment_id and p.method = 'visits';

alter table booking_data.credit_lots add column renews_lot_id uuid;
comment on column booking_data.credit_lots.renews_lot_id is 'The lot whose returned credit this lot holds, because that lot had expired or was about to expire.';

alter type booking.refund add attribute visits integer;
comment on column booking.refund.visits is 'How many visits it returned. Null if it is money or money credit.';
alter type booking.booking add attribute refunded_as_credit bigint;
comment on column booking.booking.refunded_as_credit is 'The part of refunded that went back as credit or visits.';
comment on column booking.booking.pay_url is 'A lasting link that opens Stripe''s page for what is due. Null if nothing is due, if Stripe cannot take the amount, or if the server''s address is not known.';
comment on column booking.price_line.kind is 'service, location_fee, extra_guests, add_on, or retained for what the cancellation policy keeps of a part that was given up.';
comment on column booking.price.deposit is 'The part of the total that the cancellation policy applies to. It is due before the time is booked.';

alter table booking_data.waitlist_entries add column ends_at timestamptz;
-- Citus requires immutable operators here, and timestamptz + interval is only stable.
update booking_data.waitlist_entries
set ends_at = (starts_at at time zone 'UTC' + make_interval(mins => minutes)) at time zone 'UTC';
alter table booking_data.waitlist_entries alter column ends_at set not null;
drop index booking_data.waitlist_entries_waiting_idx;
create index waitlist_entries_waiting_idx on booking_data.waitlist_entries (tenant, starts_at, ends_at)
where status = 'waiting';
create index waitlist_entries_visitor_idx on booking_data.waitlist_entries (tenant, visitor)
where status = 'waiting' and visitor is not null;

alter table booking_data.tenants add column has_waitlist boolean not null default false;
comment on column booking_data.tenants.has_waitlist is 'Some service has or had a waitlist. Without one, holds and listings skip the check for waiting customers.';
update booking_data.tenants t set has_waitlist = true
where t.tenant in (
  select s.tenant from booking_data.services s where s.waitlist union select w.tenant from booking_data.waitlist_entries w
);

alter table booking_data.services add column series_releases booking_core.release[] not null default '{}';
comment on column booking_data.services.series_releases is 'The releases that have series_days_ahead, with that as their days_ahead.';

alter table booking_data.classes add column override_id uuid;
comment on column booking_data.classes.override_id is 'Set if staff placed it with override. Only a desk closure with a later id then stops its sales.';
update booking_data.classes k set override_id = e.id
from (
  select distinct on (e.tenant, e.subject_id) e.tenant, e.subject_id, e.id, e.data
  from booking_data.events e
  where e.type in ('class.scheduled', 'class.moved')
  order by e.tenant, e.subject_id, e.id desc
) e
where e.tenant = k.tenant and e.subject_id = k.id and e.data -> 'override' = 'true';

-- A retired service keeps its sites, so that its bookings can be moved. Rebuild them from its holds and classes.
insert into booking_data.sites (tenant, service, location, location_name, time_zone, fee, resources, needs)
select n.tenant, n.service, n.location, l.name, l.time_zone, l.fee,
       string_to_array(string_agg(array_to_string(n.resources, ' '), ' ' order by n.number), ' '),
       array_agg((n.resources, n.places)::booking_core.need order by n.number)
from (
  select o.tenant, o.service, o.location, r.number, array_agg(distinct r.code) as resources, max(c.places) as places
  from (
    select h.tenant, h.id, h.service, h.location, h.resources from booking_data.holds h
    where not starts_with(h.resources[1], 'class:')
    union all
    select k.tenant, k.id, k.service, k.location, k.resources from booking_data.classes k
  ) o
  join booking_data.services s on s.tenant = o.tenant and s.code = o.service and s.retired
  cross join unnest(o.resources) with ordinality r (code, number)
  join booking_data.claims c on c.tenant = o.tenant and c.owner_id = o.id and c.resource = r.code
  group by o.tenant, o.service, o.location, r.number
) n
join booking_data.locations l on l.tenant = n.tenant and l.code = n.location
group by n.tenant, n.service, n.location, l.name, l.time_zone, l.fee
on conflict do nothing;
update booking_data.services s set venue_revision = f.revision
from booking_data.venue_files f
where f.tenant = s.tenant and s.retired;

alter type booking.class add attribute on_sale boolean;
comment on column booking.class.on_sale is 'False if it is cancelled, or while a closure or shortened hours cover it.';

alter type booking.alert
  add attribute customer_name text,
  add attribute amount        bigint,
  add attribute currency      text,
  add attribute can_resolve   boolean;
comment on column booking.alert.customer_name is 'Null unless the alert is about a refund or a dispute.';
comment on column booking.alert.amount is 'Null unless the alert is about a refund or a dispute.';
comment on column booking.alert.currency is 'Null unless the alert is about a refund or a dispute.';
comment on column booking.alert.can_resolve is 'False while money is owed or a deadline runs.';

-- Enqueue repair_tenant: existing rows can have a closed time on sale, or a resolved alert for a refund still owed.
insert into booking_data.jobs (tenant, kind, subject_id, run_at, periodic)
select t.tenant, 'repair_tenant', '00000000-0000-0000-0000-000000000000', now(), false
from booking_data.tenants t
where t.moved_to is null;
