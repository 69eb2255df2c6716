-- booking.erase_customer: the mentions that it lists in other people's records.
\ir ../support/setup.psql
\ir ../billing/fixtures.psql
\ir fixtures.psql
select plan(8);

create table rows_before (content text);

-- Returns the fields that an erasure lists for the hold registered under name, such as 'attendees.1 metadata.note'.
create function format_mention_fields(erasure booking.erasure, name text) returns text language sql as $$
  select coalesce(string_agg(m.field, ' ' order by m.field collate "C"), '')
  from unnest(erasure.mentions) m where m.record_id = get_id(name)
$$;

-- A mention in each kind of record.
\ir ../support/case.psql
select set_up_mentions();
insert into rows_before select list_other_rows();
select bag_eq(
  $$ select * from unnest((booking.erase_customer('club', get_token('owner'), get_id('john'))).mentions) $$,
  $$ values
    ('customer', get_id('mary'), 'external_id', 'crm-123456'),
    ('customer', get_id('mary'), 'metadata.member_no', '9123456'),
    ('customer', get_id('namesake'), 'metadata.legal_name', 'John Smith'),
    ('booking', get_booking_id('paid_hold'), 'external_id', 'INV-2027-123456'),
    ('booking', get_booking_id('paid_hold'), 'metadata.note', e'Ask\nJohn Smith'),
    ('booking', get_booking_id('paid_hold'), 'attendees.2', 'John Smith'),
    ('hold', get_id('open_hold'), 'customer', 'Mary Ann, ann@example.com'),
    ('waitlist_entry', get_id('waitlist_entry'), 'customer', 'Mary Ann, ann@example.com'),
    ('closure', get_id('closure'), 'reason', 'Party of John Smith'),
    ('message', get_id('message'), 'last_error', '450 queue 123456 is full'),
    ('alert', get_id('alert'), 'detail', 'queue 123456 is full'),
    ('job', get_id('job'), 'last_error', 'request 123456 failed')
  $$,
  'erase_customer lists the record, field and value of each possible mention'
);
select bag_eq('select list_other_rows()', 'table rows_before', 'erase_customer changes no record that belongs to someone else');

-- One hold with many spellings of names, emails and phones, and six customers who are erased in turn.
\ir ../support/case.psql
select set_up_venue('{"tenant": {"max_visitor_holds": 20}}', game => '{"max_guests": 4}');
select add_named_customer('lucia', 'Lucía Maria Gómez', 'lucia@example.com', '+34 612 345 678');
select add_named_customer('sato', '佐藤 花子', 'sato@example.com'), add_named_customer('tanaka', '田中太郎', 'tanaka@example.com');
select add_named_customer('uma', 'Uma Ek', 'uma@example.com', '0'), add_named_customer('max', 'Max', 'max@example.com');
select add_named_customer('regex', repeat('é(* 花\', 33), 'long@example.com', '[');
select register_name('lucia_hold', id, token)
from booking.create_hold('club', null, 'game', '2027-03-03 10:00', ('Lucy Reid', 'lucia@example.com', '020 7946 0018'));
select pay_deposit('lucia_hold');
select register_name('ivo', id) from booking.create_hold(
  'club', get_token('owner'), 'game', '2027-03-03 12:00', build_contact('ivo'),
  attendees => '{"Gomez, Lucia", Lucia Gomezo, 佐藤花子}', external_id => 'web-0',
  metadata => jsonb_build_object(
    'plain', 'with LUCIA  GOMEZ', 'initial', 'ask L. Gómez', 'decomposed', normalize('Lucía Gómez', nfd), 'typed', 'lucy_reid',
    'local', 'call 612345678', 'abroad', '+44 (20) 7946-0018', 'other', 'a stranger, Maria, on 612 345 679',
    'email', 'Write to lucia@example.com.', 'other_email', 'lucia@example.com.au', 'max_players', 4, 'with', '田中太郎'
  )
);
select is(
  format_mention_fields(booking.erase_customer('club', get_token('owner'), get_id('lucia')), 'ivo'),
  'attendees.1 metadata.abroad metadata.decomposed metadata.email metadata.initial metadata.local metadata.plain metadata.typed',
  'erase_customer lists other spellings of a name and phone, and no other person'
);
select is(
  format_mention_fields(booking.erase_customer('club', get_token('owner'), get_id('sato')), 'ivo'), 'attendees.3',
  'erase_customer lists a Japanese name that is written without its space'
);
select is(
  format_mention_fields(booking.erase_customer('club', get_token('owner'), get_id('tanaka')), 'ivo'), 'metadata.with',
  'erase_customer treats a Japanese name without a space as a full name'
);
select is(
  format_mention_fields(booking.erase_customer('club', get_token('owner'), get_id('uma')), 'ivo'), '',
  'erase_customer does not search for a phone of under six digits'
);
select is(
  format_mention_fields(booking.erase_customer('club', get_token('owner'), get_id('max')), 'ivo'), '',
  'erase_customer does not search for a name of one word'
);
select is(
  format_mention_fields(booking.erase_customer('club', get_token('owner'), get_id('regex')), 'ivo'), '',
  'erase_customer accepts a long name with regular expression characters'
);

\ir ../support/teardown.psql
