-- Generates one row per sale in plan.sales, from which rows.sql fills the tables.
create schema plan;

create function plan.now() returns timestamptz language sql immutable return %(now)s::timestamptz;

-- Sorts by n, and before any id that the product generates. The tag differs for each table.
create function plan.build_id(tag text, n bigint) returns uuid language sql immutable
return (lpad(to_hex(n), 12, '0') || '700080000000000000' || tag)::uuid;

create function plan.hash_to_range(n bigint, upper_bound integer) returns integer language sql immutable
return mod(hashint8extended(n, upper_bound) & 2147483647, upper_bound);

create function plan.build_contact(n integer) returns booking.contact language sql immutable
return (
  ('{Ada,Bo,Chidi,Dana,Emil,Farah,Goro,Hana,Ivan,Jun,Kofi}'::text[])[mod(n, 11) + 1] || ' '
    || initcap(translate(reverse(n::text), '0123456789', 'aeioulmnrs')) || 'son',
  'person' || n::text || '@example.com',
  '+1 555 ' || lpad(n::text, 7, '0')
)::booking.contact;

-- One hold from create_hold is the template for the price and the policy of every generated hold.
create table plan.template_hold as select * from booking_data.holds limit 0;
select booking.create_hold(
  'chain', null, 'court', plan.now() + interval '32 hours', plan.build_contact(0), 'main-court01'
);
with deleted_holds as (delete from booking_data.holds returning *) insert into plan.template_hold table deleted_holds;
delete from booking_data.claims;
delete from booking_data.events where type = 'hold.created';

-- The first court has a class at 18:00, the second two series, and the third lessons at even hours. Nearly half
-- of the other hours are booked, but never the first or the last of a day.
create unlogged table plan.sales as
with courts as (
  select code, location, right(code, 2)::integer as number, row_number() over (order by code) as court_index
  from booking_data.resources where code ~ '-court'
),
hours as (
  select c.*, day, hour, plan.now() + make_interval(hours => day * 24 + hour) as starts_at,
    (day + 100000) * 100000::bigint + hour * 1000 + c.court_index as slot_key,
    (day + 91000 + 7 * c.court_index) / 91 as term, (28 + 91000 + 7 * c.court_index) / 91 as last_term,
    case
      when c.number = 1 and hour = 18 then 'clinic'
      when c.number = 2 and hour >= 19 then 'series'
      when c.number = 3 and mod(hour, 2) = 0 then 'lesson'
      when c.location = 'main' and c.number > 3 and hour = 9 then 'daily'
      else 'court'
    end as kind
  from generate_series(28 - (%(bookings)s / (select count(*) from courts) / 6)::integer, 120) day,
    generate_series(9, 20) hour, courts c
),
occupied_seats as (
  select h.*, seat, case when kind = 'series' then ((term * 7 + mod(day + 70000, 7)) * 100 + hour) * 1000 + court_index end as series
  from hours h join generate_series(1, 6) seat on seat = 1 or kind = 'clinic'
  where (kind <> 'court' or plan.hash_to_range(slot_key, 100) < 45) and (day <= 28 or kind = 'series' and term = last_term)
),
booked as (select * from occupied_seats where day <= 28 order by slot_key desc, seat limit %(bookings)s),
sales as (
  select *, case when kind = 'court' and plan.hash_to_range(slot_key, 17) = 0 then 'cancelled' else 'booked' end as outcome from booked
  union all
  select *, 'expired' from booked where kind = 'court' and plan.hash_to_range(slot_key, 8) = 0
  union all
  select *, 'reserved' from occupied_seats where day > 28
),
numbered as (select row_number() over (order by slot_key, seat, outcome desc) as n, * from sales)
select n, outcome, location, code as court, starts_at, starts_at + interval '1 hour' as ends_at,
  least(starts_at - interval '696 hours', plan.now() - interval '1 hour') as created_at,
  case when kind in ('clinic', 'lesson') then kind else 'court' end as service,
  case kind
    when 'clinic' then array['class:' || plan.build_id('c1', slot_key)::text]
    when 'lesson' then array[code::text, location || '-coach1']
    else array[code::text]
  end as resources,
  case when kind = 'clinic' then plan.build_id('c1', slot_key) end as class_id,
  plan.build_id('5e', series) as series_id,
  case
    when kind = 'daily' and number - 3 <= %(daily_customers)s then number - 3
    else %(daily_customers)s + 1 + plan.hash_to_range(coalesce(series, slot_key * 8 + seat), %(customers)s - %(daily_customers)s)
  end as customer,
  plan.build_id('01', n) as hold_id,
  case when outcome in ('booked', 'cancelled') then plan.build_id('b0', n) end as booking_id,
  plan.build_id('fa', n) as payment_id,
  case
    when kind = 'series' then case when day < 0 then 'cash' end
    when outcome in ('expired', 'cancelled') then 'stripe'
    else ('{stripe,stripe,stripe,stripe,cash,cash,terminal,terminal,terminal,credit}'::text[])[plan.hash_to_range(n, 10) + 1]
  end as method
from numbered;

create unlogged table plan.classes as
select class_id as id, location, court, starts_at, ends_at, resources[1] as seat_resource
from plan.sales where class_id is not null group by 1, 2, 3, 4, 5, 6 order by 1;

-- Two events per hold: hold.created, then its confirmation, expiry or move.
create view plan.events as
select 2 * s.n - 2 + step as position, plan.build_id('e0', 2 * s.n + step) as id, s.created_at,
  case when step = 2 and s.booking_id is not null then s.booking_id else s.hold_id end as subject_id,
  case
    when step = 1 then 'hold.created' when s.booking_id is not null then 'booking.confirmed'
    when s.outcome = 'expired' then 'hold.expired' else 'hold.moved'
  end as type
from (select *, generate_series(1, 2) as step from plan.sales) s;

analyze plan.sales, plan.classes, plan.template_hold;
