-- A tenant's logo, and the address in calendar entries.

create table booking_data.logos (
  tenant     text collate "C" not null,
  version    text not null,
  media_type text not null,
  image      bytea not null,
  constraint logos_pkey primary key (tenant),
  constraint logos_tenant_fkey foreign key (tenant) references booking_data.tenants,
  constraint logos_media_type_check check (media_type in ('image/png', 'image/jpeg', 'image/webp'))
);

comment on column booking_data.logos.version is 'A hash of image, which makes each image''s URL unique.';

create type booking.logo as (url text, media_type text, byte_count integer);

alter type booking.catalog add attribute logo_url text;
alter type booking.calendar_entry add attribute address text;
