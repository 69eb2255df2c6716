-- Books a row, unless it was imported before or has a p_skip_reason.
create or replace function booking_core.import_booking(
  p_caller booking_core.caller, p_import booking_core.import, p_line integer, p_fields jsonb, p_skip_reason text
)
returns booking_core.import_outcome
language plpgsql
as $$
declare
  v_fields   jsonb := booking_core.resolve_booking_codes(p_caller, p_import, p_fields);
  v_service  booking_data.services := booking_core.find_service(p_caller.tenant, v_fields ->> 'service');
  v_request  booking_core.resource_request := booking_core.build_row_request(
    p_caller, p_import, v_service, v_fields, null
  );
  v_times    record := booking_core.resolve_booking_times(
    p_import, v_service, v_fields, (v_request.sites[1]).time_zone
  );
  v_note     text := '"' || (v_fields ->> 'unmatched') || '" matches no resource or location, and is not used';
  v_record   booking_data.imported_rows;
  v_outcome  booking_core.import_outcome;
  v_customer booking_data.customers;
begin
  v_fields := v_fields - '{ends_at,time_zone,status,cancelled,all_day,is_paid,unmatched}'::text[]
    || jsonb_strip_nulls(jsonb_build_object(
      'starts_at', extract(epoch from v_times.starts_at), 'minutes', v_times.minutes::text,
      'paid', case when v_fields ->> 'is_paid' = 'true' then 'total' end
    ));
  if not v_fields ? 'paid' and (p_fields ? 'is_paid' or 'paid' <> all (array_remove(p_import.columns, null))) then
    v_fields := v_fields || '{"paid": "0"}';
    v_note := concat_ws(
      '; ', v_note, case when not p_fields ? 'is_paid' then 'the file has no paid column, so the whole price is due' end
    );
  end if;

  v_record := booking_core.build_booking_record(p_caller, p_import, p_line, v_fields);
  if booking_core.normalize_row_identity(v_fields) <> v_fields
    and (booking_core.find_import_record(p_caller.tenant, v_record.key)).content is distinct from v_record.content
  then
    v_fields := booking_core.normalize_row_identity(v_fields);
    v_record := booking_core.build_booking_record(p_caller, p_import, p_line, v_fields);
  end if;

  if p_skip_reason = 'the booking is cancelled' then
    return ('skipped'::text, p_skip_reason || case
      when v_times.starts_at > booking_core.get_current_time()
        and (booking_core.find_import_record(p_caller.tenant, v_record.key)).import_id <> p_import.id
      then ', but was imported before. Cancel it in Slotkeeper too' else ''
    end);
  end if;

  v_outcome := booking_core.match_import_record(v_record);
  if v_outcome.status is not null then
    return v_outcome;
  elsif p_skip_reason is not null or v_times.starts_at <= booking_core.get_current_time() then
    return ('skipped'::text, coalesce(p_skip_reason, 'the booking is in the past'));
  elsif booking_core.match_partial_record(p_caller, v_record, v_fields) then
    return ('present'::text, 'the booking was imported before from fewer columns. Check its name and length'::text);
  end if;

  v_customer := booking_core.ensure_row_customer(p_caller, booking_core.get_row_contact(v_fields));
  if v_customer.id is null then
    return ('skipped'::text, 'the customer was erased'::text);
  end if;
  v_record.customer_id := v_customer.id;
  perform booking_core.store_import_record(v_record);

  if v_times.minutes <> v_service.minutes then
    v_request := booking_core.build_row_request(p_caller, p_import, v_service, v_fields, v_times.minutes);
  end if;
  v_request.locked := p_import.locked;
  perform booking_core.book_imported_row(p_caller, v_service, v_request, v_customer, v_times.starts_at, v_fields);
  return ('added'::text, nullif(v_note, ''));
end
$$;
