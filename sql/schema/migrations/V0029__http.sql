create type booking_json.answer as (
  status    integer,
  body      text,
  changes   text,
  freshness text
);

comment on column booking_json.answer.changes is 'What it announced, as CHANNEL/RESOURCE with spaces between. No resource means all.';
comment on column booking_json.answer.freshness is 'How long the answer may be cached, and which announcements end that sooner.';
