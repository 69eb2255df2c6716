comment on table booking_data.token_versions is 'Holds, bookings and customers whose tokens were revoked. All others are at version 0. A row whose subject_id is the hash of a token records that this one token has signed out.';

comment on column booking.customer.metadata is 'Null unless some was set. The customer''s token reads it only in an export.';
comment on column booking.booking.metadata is 'Null unless some was set. Only staff and the customer''s export read it.';

create type booking.sign_out as (signed_out_at timestamptz);

create type booking.mention as (record_type text, record_id uuid, field text, value text);

comment on column booking.mention.record_type is 'customer, booking, hold, waitlist_entry, closure, alert, message or job.';
comment on column booking.mention.record_id is 'The id of the record. For a job, the id of its subject.';
comment on column booking.mention.field is 'For example external_id, metadata.note, or attendees.2 for the second attendee.';
comment on column booking.mention.value is 'The text of the field.';

create type booking.redaction as (record_type text, record_id uuid, field text);

alter type booking.erasure add attribute mentions booking.mention[];

comment on column booking.erasure.mentions is 'Fields of other records that match the customer''s name, email or phone. They are unchanged, because they may be about someone else. POST /redactions removes one.';
