-- The digits of a phone number without its country code and trunk prefix, so that +81 90-1234-5678 and 090-1234-5678
-- give the same result. Text that is not a number, or that would keep under six digits, is only normalized.
create or replace function booking_core.normalize_phone_number(p_text text)
returns text
language plpgsql immutable
as $$
declare
  -- E.164 country codes are prefix-free: those that have neither one digit nor two have three.
  c_country_code constant text := '(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]'
    || '|(?:2[1-689]|3[578]|42|5[09]|6[7-9]|8[035789]|9[679])[0-9])';
  v_digits       text := booking_core.normalize_search_text(p_text);
  v_national     text := v_digits;
begin
  if v_digits !~ '^[0-9]+$' then
    return v_digits;
  elsif normalize(p_text, nfkc) ~ '^[^0-9]*\+' or v_digits ~ '^00[1-9]|^(011)?[1-9][0-9]{10}' then
    v_national := regexp_replace(v_digits, '^(?:00|011)?' || c_country_code, '');
  end if;

  v_national := ltrim(v_national, '0');
  return case when length(v_national) >= 6 then v_national else v_digits end;
end
$$;
