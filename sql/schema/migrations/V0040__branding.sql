-- A venue's colour, descriptions and addresses.

alter table booking_data.tenants add column color text;
alter table booking_data.locations add column address text;

create table booking_data.descriptions (
  tenant      text collate "C" not null,
  section     text collate "C" not null,
  code        text collate "C" not null,
  description text not null,
  constraint descriptions_pkey primary key (tenant, section, code),
  constraint descriptions_tenant_fkey foreign key (tenant) references booking_data.tenants
);

comment on table booking_data.descriptions is
  'The descriptions of the venue file''s entries. They are stored apart from the rows that every hold reads.';

alter type booking.catalog add attribute color text, add attribute description text;
alter type booking.location add attribute description text, add attribute address text;
alter type booking.resource add attribute description text;
alter type booking.service add attribute description text;
alter type booking.add_on add attribute description text;
alter type booking.pack add attribute description text;
