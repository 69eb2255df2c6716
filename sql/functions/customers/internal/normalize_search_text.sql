-- Returns the form of p_text that searches compare: lower case, without accents, punctuation or spaces, with ASCII
-- digits, and with hiragana for katakana. The character classes are explicit, because [:alnum:] depends on the locale.
-- A change here needs a migration that rebuilds booking_data.search_terms.
create or replace function booking_core.normalize_search_text(p_text text)
returns text
language plpgsql immutable
as $$
declare
  v_text text := regexp_replace(
    lower(normalize(p_text, nfkd)),
    '[\x01-\x2f\x3a-\x40\x5b-\x60\x7b-\xbf\u02b9-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u2000-\u206f\u2212\u3001-\u3003\u30fb\u30fc\ufe00-\ufe0f\ufeff]',
    '', 'g'
  );
begin
  if octet_length(v_text) = length(v_text) then
    return v_text;
  end if;

  return normalize(translate(
    replace(replace(replace(replace(v_text, 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'þ', 'th'),
    'øłđðħıς٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹'
      || 'ァアィイゥウェエォオカキクケコサシスセソタチッツテトナニヌネノハヒフヘホマミムメモャヤュユョヨラリルレロワヲン',
    'olddhiσ01234567890123456789'
      || 'ぁあぃいぅうぇえぉおかきくけこさしすせそたちっつてとなにぬねのはひふへほまみむめもゃやゅゆょよらりるれろわをん'
  ), nfc);
end
$$;
