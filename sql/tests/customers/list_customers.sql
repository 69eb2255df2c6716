-- booking.list_customers
\ir ../support/setup.psql
select plan(47);

-- Follows list_customers' cursor to the last page, and returns the names that match search.
create function search_names(search text, page_size integer default 100) returns text[] language sql as $$
  with recursive pages as (
    select * from booking.list_customers('club', get_token('owner'), null, page_size, search)
    union all
    select n.* from pages p, booking.list_customers('club', get_token('owner'), p.next, page_size, search) n
    where p.next is not null
  )
  select array(select c.name from pages p, unnest(p.items) c)
$$;

-- Substrings of names, emails and phone numbers.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara');
select count(booking.create_customer('club', get_token('owner'), name, email, phone)) from (values
  ('Dana McDonald', 'dana.m@acme.test', '+1 555 0001234'),
  ('Don Donovan', 'don@acme.test', null),
  ('佐藤花子', 'hanako@example.com', null)
) customers (name, email, phone);
select is(search_names(search), expected::text[], format('list_customers with search %L returns %s', search, expected))
from (values
  ('DONALD', '{Dana McDonald}'), ('na mc', '{Dana McDonald}'), ('花子', '{佐藤花子}'), ('hanako@ex', '{佐藤花子}'),
  ('@acme.test', '{Dana McDonald,Don Donovan}'), ('555 000', '{Dana McDonald}'), ('1234', '{Dana McDonald}'), ('_', '{}')
) searches (search, expected);
select is(
  search_names('don', page_size => 1),
  '{Don Donovan,Dana McDonald}', 'list_customers returns a customer with several matches once across pages'
);

-- A customer is renamed.
\ir ../support/case.psql
select set_up_venue(), add_customer('amara');
select from booking.update_customer('club', get_token('owner'), get_id('amara'), name => 'Zuri');
select is(search_names('zur') || search_names('mara'), '{Zuri}', 'list_customers matches the new name and not the previous one');

-- Accents, scripts, character widths and phone formats.
\ir ../support/case.psql
select set_up_venue(), add_key('desk', 'manager');
select count(booking.create_customer('club', get_token('desk'), name, email, phone)) from (values
  ('José María Álvarez', 'jma@example.com', '555-010-3000'),
  ('Siobhán O’Neil', 'so+club@example.org', '+44 (0)20 7946 0958'),
  ('佐藤 花子', 'hanako@example.jp', '090-1234-5678'),
  ('ﾔﾏﾀﾞ ﾀﾛｳ', 'taro@example.jp', '＋８１　８０　９８７６　５４３２'),
  ('Jörg Müller-Weiß', 'jmw@example.de', null),
  ('Karl Schroeder', '13800138000@example.cn', null),
  ('Łukasz Sørensen', 'ls@example.pl', '+1 415 010 3000'),
  ('김민준', 'kim@example.kr', null)
) customers (name, email, phone);
select is(
  array(select c.name from unnest((booking.list_customers('club', get_token('desk'), search => search)).items) c order by 1),
  expected::text[], format('list_customers with search %L returns %s', search, expected)
)
from (values
  ('alvarez', '{José María Álvarez}'), ('ÁLVAREZ, José', '{José María Álvarez}'), ('jose alvarez', '{José María Álvarez}'),
  (U&'A\0301lvarez', '{José María Álvarez}'), ('ａｌｖａｒｅｚ', '{José María Álvarez}'),
  ('O''Neil', '{Siobhán O’Neil}'), ('oneil', '{Siobhán O’Neil}'), ('o neil', '{Siobhán O’Neil}'),
  ('佐藤花子', '{佐藤 花子}'), ('佐藤　花子', '{佐藤 花子}'), ('花子', '{佐藤 花子}'),
  ('ヤマダ', '{ﾔﾏﾀﾞ ﾀﾛｳ}'), ('やまだたろう', '{ﾔﾏﾀﾞ ﾀﾛｳ}'), ('민준', '{김민준}'),
  ('mueller', '{Jörg Müller-Weiß}'), ('muller weiss', '{Jörg Müller-Weiß}'), ('Schröder', '{Karl Schroeder}'),
  ('lukasz sorensen', '{Łukasz Sørensen}'),
  ('5550103000', '{José María Álvarez}'), ('+1 (555) 010-3000', '{José María Álvarez}'),
  ('1-555-010-3000', '{José María Álvarez}'), ('415.010.3000', '{Łukasz Sørensen}'),
  ('3000', '{José María Álvarez,Łukasz Sørensen}'), ('0958', '{Siobhán O’Neil}'),
  ('020 7946 0958', '{Siobhán O’Neil}'), ('0044 20 7946 0958', '{Siobhán O’Neil}'),
  ('+81 90 1234 5678', '{佐藤 花子}'), ('０９０ー１２３４', '{佐藤 花子}'), ('080-9876-5432', '{ﾔﾏﾀﾞ ﾀﾛｳ}'),
  ('SO+club@example.org', '{Siobhán O’Neil}'), ('ｊｍａ＠ｅｘａｍｐｌｅ．ｃｏｍ', '{José María Álvarez}'),
  ('@example.de', '{Jörg Müller-Weiß}'), ('13800138000', '{Karl Schroeder}'),
  ('%', '{}'), ('alvarado', '{}'), ('5550103001', '{}')
) searches (search, expected);
select next as page_cursor from booking.list_customers('club', get_token('desk'), "limit" => 1, search => '010-3000') \gset
select is(
  (booking.list_customers('club', get_token('desk'), cursor => :'page_cursor', search => '010-3000')).items[1].name,
  'Łukasz Sørensen', 'list_customers continues a normalized search from its cursor'
);

\ir ../support/teardown.psql
