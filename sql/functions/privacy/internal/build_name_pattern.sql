-- A regular expression for a name as others may write it: with or without accents and middle names, with the last
-- name first, or with an initial.
create or replace function booking_core.build_name_pattern(p_name text)
returns text
language sql stable
as $$
  with latin as materialized (
    select chr(n) as letter, lower(translate(left(normalize(chr(n), nfd), 1), U&'\00D8\00F8\0141\0142', 'ooll')) as base
    from generate_series(65, 7935) n where n < 123 or n between 192 and 591 or n >= 7680
  ),
  letters as (
    select w.word_index, c.letter_index, coalesce(
      (
        select '[' || string_agg(v.letter, '') || '][\u0300-\u036f]*'
        from latin l join latin v on v.base = l.base where l.letter = c.letter and l.base ~ '^[a-z]$'
      ),
      booking_core.escape_regexp(c.letter)
    ) as pattern
    from unnest(array_remove(regexp_split_to_array(normalize(p_name, nfc), '[\s,\u3000]+'), ''))
      with ordinality w (word, word_index), string_to_table(w.word, null) with ordinality c (letter, letter_index)
  ),
  words as (
    select l.word_index, string_agg(l.pattern, '' order by l.letter_index) as pattern
    from letters l group by l.word_index
  )
  select case when cardinality(n.words) = 1 then n.words[1] else format(
    '%1$s%4$s(?:%2$s%4$s)?%3$s|%3$s%4$s%1$s|%5$s\.\s*%3$s',
    n.words[1], array_to_string(n.words[2:cardinality(n.words) - 1], n.separator), n.words[cardinality(n.words)],
    n.separator,
    (select l.pattern from letters l where l.word_index = 1 and l.letter_index = 1)
  ) end
  from (
    -- Chinese, Japanese and Korean names are often written with no space.
    select array_agg(w.pattern order by w.word_index),
      '[\s,._\u3000-]' || case when p_name ~ '[A-Za-z]' then '+' else '*' end
    from words w
  ) n (words, separator)
  where n.words is not null
$$;
