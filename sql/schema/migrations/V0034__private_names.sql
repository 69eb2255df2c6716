create type booking_core.permission as (roles text[], needs_all_locations boolean);

-- The validated arguments of a hold. status, expires_at and the series fields are set only for a series or a waitlist
-- offer.
create type booking_core.hold_request as (
  starts_at     timestamptz,
  guests        integer,
  contact       booking.contact,
  customer_id   uuid,
  tier          text,
  quota_key     bytea,
  visitor       bytea,
  attendees     text[],
  add_ons       text[],
  discount_code text,
  language      text,
  time_zone     text,
  external_id   text,
  metadata      jsonb,
  status        text,
  expires_at    timestamptz,
  series_id     uuid,
  series_date   date
);

create type booking_core.quote as (
  price         booking.price,
  terms         booking_core.terms,
  discount_code text,
  discount_uses integer
);

alter type booking_core.want rename to resource_request;
alter type booking_core.need rename to resource_requirement;
alter type booking_core.place rename to resource_assignment;
alter type booking_core.opening rename to free_capacity;
alter type booking_core.listing rename to slot_listing;
alter type booking_core.terms rename to price_terms;
alter type booking_core.step rename to job_step;
alter type booking_core.news rename to notifiable_event;
alter type booking_core.pruned rename to prune_result;
alter type booking_json.answer rename to response;

alter type booking_core.resource_request rename attribute ignoring to excluded_owner_id;
alter type booking_core.resource_request rename attribute bare to ignores_buffers;
alter type booking_core.resource_requirement rename attribute places to units;
alter type booking_core.resource_assignment rename attribute places to units;
alter type booking_core.resource_assignment rename attribute lapsed to expired_owner_ids;
alter type booking_core.load_profile rename attribute lapsed to expired_owner_ids;
alter type booking_core.free_capacity rename attribute lapsed to expired_owner_ids;
alter type booking_core.job_step rename attribute again_at to next_run_at;
alter type booking_core.prune_result rename attribute more to has_more;

alter table booking_data.keys rename to api_keys;
alter table booking_data.buyer_locks rename to keyed_locks;
alter table booking_data.pruning rename to prune_progress;
alter table booking_data.claims rename column places to units;
alter table booking_data.holds rename column places to units;
alter table booking_data.sites rename column needs to requirements;
alter table booking_data.classes rename column seating to seat_resource;
alter table booking_data.jobs rename column lane to queue;
alter table booking_data.idempotency_records rename column answer to response;
alter table booking_data.idempotency_records rename column mentions to mentioned_ids;
