-- booking.set_logo
\ir ../support/setup.psql
select plan(13);

-- Each accepted file type.
\ir ../support/case.psql
select set_up_venue();
select is(
  (booking.set_logo('club', get_token('owner'), encode(decode(f.signature, 'hex'), 'base64'))).media_type,
  f.media_type, 'set_logo detects ' || f.media_type
)
from (values
  ('image/png', '89504e470d0a1a0a0000000d49484452'), ('image/jpeg', 'ffd8ffe0'),
  ('image/webp', '524946461a000000574542505650384c')
) f (media_type, signature);
select is(count(*), 1::bigint, 'set_logo replaces the previous logo') from stored.logos;

-- The largest file, with the line breaks of encode().
\ir ../support/case.psql
select set_up_venue();
select url as first_url from booking.set_logo('club', get_token('owner'), '/9j/4A==') \gset
select is((booking.get_catalog('club', null)).logo_url, :'first_url', 'get_catalog returns the url from set_logo');
select is(
  (byte_count, url <> :'first_url'), (262144, true), 'set_logo accepts 262,144 bytes, and returns a new url for them'
)
from booking.set_logo('club', get_token('owner'), encode('\xffd8ff'::bytea || repeat('x', 262141)::bytea, 'base64'));

-- Invalid input.
\ir ../support/case.psql
select set_up_venue(), add_key('manager', 'manager');
select throws_field(
  format($$ select booking.set_logo('club', get_token('owner'), %L) $$, f.image), 'image', 'set_logo rejects ' || f.name
)
from (values
  ('262,145 bytes', encode('\xffd8ff'::bytea || repeat('x', 262142)::bytea, 'base64')),
  ('an SVG file', encode('<svg xmlns="http://www.w3.org/2000/svg"/>', 'base64')),
  ('a RIFF file that is not WebP', encode('RIFF0000WAVEfmt ', 'base64')),
  ('a URL', 'https://example.com/logo.png'),
  ('base64 without padding', '/9j/4A'),
  ('a null image', null)
) f (name, image);
select throws_code(
  $$ select booking.set_logo('club', get_token('manager'), '/9j/4A==') $$, 'forbidden', 'set_logo rejects a manager'
);

\ir ../support/teardown.psql
