create table booking_data.pack_purchases (
  tenant      text collate "C" not null,
  id          uuid not null,
  customer_id uuid not null,
  pack        text collate "C" not null,
  offer       booking.pack not null,
  price       booking.price not null,
  constraint pack_purchases_pkey primary key (tenant, id),
  constraint pack_purchases_customer_fkey foreign key (tenant, customer_id) references booking_data.customers,
  constraint pack_purchases_pack_fkey foreign key (tenant, pack) references booking_data.packs
);

comment on column booking_data.pack_purchases.offer is 'The pack as it was when checkout opened.';

create index pack_purchases_customer_idx on booking_data.pack_purchases (tenant, customer_id) where customer_id is not null;

create table booking_data.credit_lots (
  tenant      text collate "C" not null,
  id          uuid not null,
  customer_id uuid not null,
  unit        text not null,
  granted     bigint not null,
  pack        text collate "C",
  services    text[],
  payment_id  uuid,
  expires_at  timestamptz not null,
  constraint credit_lots_pkey primary key (tenant, id),
  constraint credit_lots_customer_fkey foreign key (tenant, customer_id) references booking_data.customers,
  constraint credit_lots_pack_fkey foreign key (tenant, pack) references booking_data.packs,
  constraint credit_lots_payment_fkey foreign key (tenant, payment_id) references booking_data.payments,
  constraint credit_lots_granted_check check (granted > 0)
);

comment on table booking_data.credit_lots is 'One grant of credit, with its terms. Append-only.';
comment on column booking_data.credit_lots.unit is 'A currency, whose minor units it counts, or "visits".';
comment on column booking_data.credit_lots.payment_id is 'The money that it came from. While that is disputed, it cannot be spent.';

create index credit_lots_customer_idx on booking_data.credit_lots (tenant, customer_id, expires_at) where customer_id is not null;
create index credit_lots_payment_idx on booking_data.credit_lots (tenant, payment_id) where payment_id is not null;

create table booking_data.credit_entries (
  tenant       text collate "C" not null,
  lot_id       uuid not null,
  position     integer not null,
  type         text not null,
  amount       bigint not null,
  balance      bigint not null,
  reason       text not null,
  reference_id uuid not null,
  created_at   timestamptz not null,
  -- With the balance's check, the key is a backstop: two spends of the same balance cannot both be next.
  constraint credit_entries_pkey primary key (tenant, lot_id, position),
  constraint credit_entries_lot_fkey foreign key (tenant, lot_id) references booking_data.credit_lots,
  constraint credit_entries_balance_check check (balance >= 0),
  constraint credit_entries_type_check check (
    amount > 0 and type in ('grant', 'return', 'restore') or amount < 0 and type in ('spend', 'expire', 'revoke')
  )
);

comment on table booking_data.credit_entries is 'The ledger. Append-only.';
comment on column booking_data.credit_entries.balance is 'The lot''s, after this entry: the sum of its entries so far.';
comment on column booking_data.credit_entries.reference_id is 'The payment, refund, dispute or key that caused it; for expiry, the lot.';

create index credit_entries_reference_idx on booking_data.credit_entries (tenant, reference_id) where reference_id is not null;

create type booking.credit_lot as (
  id         uuid,
  unit       text,
  granted    bigint,
  balance    bigint,
  pack       text,
  services   text[],
  expires_at timestamptz,
  frozen     boolean
);

comment on column booking.credit_lot.unit is 'A currency, or "visits".';
comment on column booking.credit_lot.pack is 'Null unless it came from a pack.';
comment on column booking.credit_lot.services is 'Null means all of them.';
comment on column booking.credit_lot.expires_at is 'Null if it never expires.';
comment on column booking.credit_lot.frozen is 'The payment that it came from is disputed.';

create type booking.credit as (currency text, money bigint, visits bigint, lots booking.credit_lot[]);

comment on column booking.credit.money is 'What can be spent now.';
comment on column booking.credit.lots is 'Those with something left, soonest to expire first.';
