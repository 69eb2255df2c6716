/* pgmigrate-encoding: utf-8 */

-- Rebuilds every search term. Functions are deployed after migrations, so this repeats the rules of store_search_terms
-- and normalize_search_text as of this version. An erased customer has no terms.
truncate booking_data.search_terms;
drop index booking_data.search_terms_term_idx;

insert into booking_data.search_terms (tenant, customer_id, term)
select c.tenant, c.id, t.term
from booking_data.customers c,
lower(normalize(c.name, nfkc)) full_name,
lateral (
  select distinct substr(normalized, n)
  from (
    -- Citus rejects a UNION here. Indexes 1 to 7 are the array's, and each later one is a character of the email.
    select distinct case
      when i <= 7 then (array[
        full_name, c.phone, substring(c.email from '[0-9]{7,}'),
        replace(replace(replace(replace(replace(full_name, 'ä', 'ae'), 'ö', 'oe'), 'ü', 'ue'), 'ø', 'oe'), 'å', 'aa'),
        regexp_replace(full_name, '([aou])e', '\1', 'g'),
        regexp_replace(full_name, '^(.+) ([^ ]+)$', '\2 \1'),
        regexp_replace(full_name, ' .* ', ' ')
      ])[i]
      when strpos('abcdefghijklmnopqrstuvwxyz0123456789', substr(' ' || c.email, i - 7, 1)) = 0 then substr(c.email, i - 7)
    end, i <= 5
    from generate_series(1, 7 + coalesce(length(c.email), 0)) i
  ) s (spelling, has_suffixes),
  regexp_replace(
    lower(normalize(s.spelling, nfkd)),
    '[\x01-\x2f\x3a-\x40\x5b-\x60\x7b-\xbf\u02b9-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u2000-\u206f\u2212\u3001-\u3003\u30fb\u30fc\ufe00-\ufe0f\ufeff]',
    '', 'g'
  ) stripped,
  coalesce(case when octet_length(stripped) = length(stripped) then stripped else normalize(translate(
    replace(replace(replace(replace(stripped, 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'þ', 'th'),
    'øłđðħıς٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹'
      || 'ァアィイゥウェエォオカキクケコサシスセソタチッツテトナニヌネノハヒフヘホマミムメモャヤュユョヨラリルレロワヲン',
    'olddhiσ01234567890123456789'
      || 'ぁあぃいぅうぇえぉおかきくけこさしすせそたちっつてとなにぬねのはひふへほまみむめもゃやゅゆょよらりるれろわをん'
  ), nfc) end, '') normalized,
  generate_series(1, case when s.has_suffixes then length(normalized) else 1 end) n
  where normalized <> ''
) t (term)
where c.name <> 'Erased' or c.email is not null or c.phone is not null;

create index search_terms_term_idx on booking_data.search_terms (tenant, term, customer_id) where term is not null;

comment on table booking_data.search_terms is 'A search finds a customer if its normalized text is a prefix of one of their terms.';

alter table booking_data.imported_rows
  alter column customer_id drop not null,
  alter column content drop not null,
  alter column import_id drop not null,
  alter column line drop not null,
  add column group_key bytea;

comment on column booking_data.imported_rows.customer_id is 'Null after the customer''s erasure, which leaves only the key.';
comment on column booking_data.imported_rows.group_key is 'A keyed hash of the owner of the row: the name on a booking, or the pack of a credit. Null until an import at this schema version reads the row.';

alter type booking_core.import
  add attribute read_order integer[],
  add attribute max_cell_count integer,
  add attribute mappings jsonb,
  add attribute defaults jsonb,
  add attribute catalog jsonb,
  add attribute observed_formats text[];

comment on column booking_core.import.columns is 'The column name for each label. Null where the column is not read.';
comment on column booking_core.import.read_order is 'The indexes of the cells to read. Of several for one column name, the first non-empty cell is used.';
comment on column booking_core.import.max_cell_count is 'The width of the header, or of the narrowest sampled row if that is greater.';
comment on column booking_core.import.mappings is 'The option map, with normalized keys.';
comment on column booking_core.import.catalog is 'The result of build_code_index.';
comment on column booking_core.import.observed_formats is 'The date orders and decimal marks of the unambiguous cells that survey_rows has read.';

create type booking_core.import_outcome as (status text, note text);

comment on column booking_core.import_outcome.status is 'added, updated, present or skipped.';
comment on column booking_core.import_outcome.note is 'Why the row was skipped, or what was not imported as written. Otherwise null.';
