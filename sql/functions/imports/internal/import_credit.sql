-- Grants a row's opening credit. A balance of zero adds only the customer, and counts as present.
create or replace function booking_core.import_credit(
  p_caller booking_core.caller, p_import booking_core.import, p_line integer, p_fields jsonb
)
returns booking_core.import_outcome
language plpgsql
as $$
declare
  v_fields     jsonb := booking_core.normalize_row_identity(p_fields);
  v_contact    booking.contact := booking_core.get_row_contact(v_fields);
  -- A retired pack is not in the index, and its rows must still match their records.
  v_pack       text := case
    when cardinality(booking_core.find_codes(p_import, 'pack', p_fields ->> 'pack')) = 0 then p_fields ->> 'pack'
    else booking_core.resolve_code(p_import, 'pack', p_fields ->> 'pack', 'pack')
  end;
  v_record     booking_data.imported_rows;
  v_outcome    booking_core.import_outcome;
  v_terms      booking.pack := booking_core.build_money_credit_terms(p_caller, null);
  v_expires_at timestamptz;
begin
  if p_fields ? 'external_id' and (booking_core.find_import_record(
    p_caller.tenant, booking_core.hash_row_identity(p_caller, 'credits', null, p_fields ->> 'external_id')
  )).key is not null then
    v_fields := p_fields;
  end if;
  if v_contact.email is null and (v_contact.name is null or v_contact.phone is null) then
    perform booking_core.raise_field_error('email', 'is required, unless the row has a name and a phone');
  end if;

  v_record.tenant := p_caller.tenant;
  v_record.key := booking_core.hash_row_identity(p_caller, 'credits', array[
    coalesce(v_contact.email, encode(booking_core.hash_customer_identity(p_caller, v_contact), 'hex')), v_pack,
    v_fields ->> 'expires_on'
  ], v_fields ->> 'external_id');
  v_record.content := booking_core.hash_lock_key(
    p_caller, 'credits',
    (v_fields - '{name,phone}'::text[] || jsonb_strip_nulls(jsonb_build_object('pack', v_pack)))::text
  );
  v_record.group_key := booking_core.hash_row_identity(p_caller, 'credits', array[v_pack]);
  v_record.import_id := p_import.id;
  v_record.line := p_line;

  v_outcome := booking_core.match_import_record(v_record);
  if v_outcome.status is not null then
    return v_outcome;
  elsif not v_fields ?| '{amount,pack}' then
    perform booking_core.raise_field_error('amount', 'or pack is required');
  end if;

  if v_fields ? 'expires_on' then
    -- The credit expires when expires_on has ended at every location.
    select max(((v_fields ->> 'expires_on')::date + 1)::timestamp at time zone l.time_zone) into v_expires_at
    from booking_data.locations l where l.tenant = p_caller.tenant and not l.retired;
    if v_expires_at <= booking_core.get_current_time() then
      return ('skipped'::text, 'the credit has expired'::text);
    end if;
  end if;

  if v_pack is not null then
    v_terms := booking_core.find_pack(p_caller, booking_core.resolve_code(p_import, 'pack', v_pack, 'pack'));
  end if;
  if v_fields ? 'visits' and v_terms.visits is null then
    perform booking_core.raise_field_error('visits', 'needs a pack of visits');
  elsif v_fields ? 'amount' and v_terms.visits is not null then
    perform booking_core.raise_field_error('amount', 'is not for a pack of visits. Give it a row of its own');
  end if;
  v_terms.visits := coalesce((v_fields ->> 'visits')::integer, v_terms.visits);
  v_terms.value := coalesce((v_fields ->> 'amount')::bigint, v_terms.value);

  v_record.customer_id := (booking_core.ensure_row_customer(p_caller, v_contact)).id;
  if v_record.customer_id is null then
    return ('skipped'::text, 'the customer was erased'::text);
  elsif coalesce(v_terms.visits, v_terms.value) = 0 then
    return ('present'::text, null::text);
  elsif not v_fields ? 'external_id' then
    perform booking_core.check_opening_credit(v_record, v_pack);
  end if;

  perform booking_core.store_import_record(v_record);
  perform booking_core.grant_credit_lot(
    p_caller, v_record.customer_id, v_terms, 'opening_balance', p_import.id, p_expires_at => v_expires_at
  );
  return ('added'::text, null::text);
end
$$;
