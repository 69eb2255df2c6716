-- Returns the canonical text of a non-empty cell, or null if it is a placeholder such as n/a.
create or replace function booking_core.parse_cell(
  p_import booking_core.import, p_currency text, p_type text, p_field text, p_text text
)
returns text
language plpgsql stable
as $$
declare
  c_true_pattern  constant text := '^(true|yes|y|1|x|paid|wahr|vrai|verdadero)$';
  c_false_pattern constant text := '^(false|no|n|0|unpaid|falsch|faux|falso)$';
  -- Full-width digits become ASCII.
  v_text  text := normalize(p_text, nfkc);
begin
  if p_text ~ '[\x01-\x08\x0e-\x1f\x7f]' then
    perform booking_core.raise_field_error(p_field, 'has a control character');
  elsif (p_type = 'phone' and p_text ~* '^\d([.,]\d+)?e\+?\d+$')
    or (p_field = 'external_id' and p_text ~ '^\d[.,]\d+E\+\d+$') then
    perform booking_core.raise_field_error(
      p_field, 'was rounded by the spreadsheet. Format the column as text and enter it again'
    );
  end if;

  case p_type
  when 'text', 'code' then
    return booking_core.check_name(p_text, p_field);
  when 'long_text' then
    return p_text;
  when 'email' then
    -- Outlook exports an Exchange directory path for a contact in the same organization.
    if p_text ~* '^(/o=|(-+|n/a|none|null)$)' then
      return null;
    end if;
    -- Google Contacts joins several values with " ::: ".
    v_text := split_part(case when p_text ~ '@' then p_text else v_text end, ' ::: ', 1);
    return (booking_core.check_contact(('-', v_text, null), '', p_needs_email => true)).email;
  when 'phone' then
    -- '+1555 and ="0312" keep a spreadsheet from reading a number as a formula or dropping its zero.
    v_text := regexp_replace(split_part(p_text, ' ::: ', 1), '^''|^="|"$', '', 'g');
    return (booking_core.check_contact(('-', null, v_text), '', p_needs_email => false)).phone;
  when 'integer' then
    if v_text !~ '^[0-9]{1,6}([.,]00?)?$' then
      perform booking_core.raise_field_error(p_field, 'must be a whole number');
    end if;
    return substring(v_text from '^[0-9]+')::integer::text;
  when 'duration' then
    return booking_core.parse_duration_cell(v_text, p_field)::text;
  when 'amount', 'payment' then
    -- A spreadsheet's accounting format shows zero as a dash.
    if p_type = 'payment' and v_text ~* '^(yes|true|paid|no|false|unpaid|[$€£¥]? *-|- *€)$' then
      return case when v_text ~* c_true_pattern then 'total' else '0' end;
    end if;
    return booking_core.parse_amount_cell(v_text, p_field, p_currency, p_import.decimal)::text;
  when 'boolean' then
    if v_text !~* c_true_pattern and v_text !~* c_false_pattern then
      perform booking_core.raise_field_error(p_field, 'must be yes or no');
    end if;
    return (v_text ~* c_true_pattern)::text;
  when 'flag' then
    return (v_text !~* c_false_pattern)::text;
  when 'status' then
    return booking_core.parse_status_cell(coalesce(p_import.mappings ->> lower(p_text), p_text), p_field);
  when 'date' then
    v_text := booking_core.parse_timestamp_cell(v_text, p_field, p_import.date_format);
    if v_text !~ '^[0-9-]{10}($| 00:00:00$| 23:59)' then
      perform booking_core.raise_field_error(p_field, 'must be a date without a time, like 2027-04-03');
    end if;
    return left(v_text, 10);
  else
    return booking_core.parse_timestamp_cell(v_text, p_field, p_import.date_format);
  end case;
end
$$;
