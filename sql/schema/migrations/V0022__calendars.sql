create table booking_data.calendar_feeds (
  tenant      text collate "C" not null,
  id          uuid not null,
  resource    text collate "C",
  location    text collate "C",
  customer_id uuid,
  key_id      uuid,
  revoked_at  timestamptz,
  constraint calendar_feeds_pkey primary key (tenant, id),
  constraint calendar_feeds_resource_fkey foreign key (tenant, resource) references booking_data.resources,
  constraint calendar_feeds_location_fkey foreign key (tenant, location) references booking_data.locations,
  constraint calendar_feeds_customer_fkey foreign key (tenant, customer_id) references booking_data.customers,
  constraint calendar_feeds_key_fkey foreign key (tenant, key_id) references booking_data.keys,
  constraint calendar_feeds_subject_check check (num_nonnulls(resource, location, customer_id) = 1)
);

comment on column booking_data.calendar_feeds.key_id is 'The key that made it. It shows no more than that key may see, and dies with it.';

create index calendar_feeds_key_idx on booking_data.calendar_feeds (tenant, key_id)
  where key_id is not null and revoked_at is null;
create index calendar_feeds_customer_idx on booking_data.calendar_feeds (tenant, customer_id, revoked_at)
  where customer_id is not null;
create index calendar_feeds_resource_idx on booking_data.calendar_feeds (tenant, resource) where resource is not null;

create type booking.calendar_feed as (id uuid, resource text, location text, customer_id uuid, token text, url text);

comment on column booking.calendar_feed.resource is 'Null unless it is a resource''s.';
comment on column booking.calendar_feed.location is 'Null unless it is a location''s.';
comment on column booking.calendar_feed.customer_id is 'Null unless it is a customer''s.';
comment on column booking.calendar_feed.token is 'From the call that creates it. Null everywhere else.';
comment on column booking.calendar_feed.url is 'What to subscribe to. Null where token is, or if the server''s address is not known.';

create type booking.calendar_feed_page as (items booking.calendar_feed[], next text);

comment on column booking.calendar_feed_page.next is 'The cursor of the next page, or null on the last.';

create type booking.calendar_entry as (
  uid         uuid,
  sequence    integer,
  cancelled   boolean,
  starts_at   timestamptz,
  ends_at     timestamptz,
  title       text,
  location    text,
  description text
);

comment on column booking.calendar_entry.uid is 'The id of its hold, which an occurrence has even before it is booked.';

create type booking.calendar as (name text, stamped_at timestamptz, entries booking.calendar_entry[]);
