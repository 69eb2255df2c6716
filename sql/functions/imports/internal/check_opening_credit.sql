-- Rejects a new row of credits if the customer has an imported lot of p_pack that no earlier line of this file
-- accounts for: the row is then probably that lot with a corrected expires_on.
create or replace function booking_core.check_opening_credit(p_record booking_data.imported_rows, p_pack text)
returns void
language plpgsql stable
as $$
declare
  v_lot_count bigint;
  v_row_count bigint;
begin
  select count(*) into v_lot_count from booking_data.credit_lots l
  where l.tenant = p_record.tenant and l.customer_id = p_record.customer_id and l.pack is not distinct from p_pack
    and (
      select bool_or(e.reason = 'opening_balance') from booking_data.credit_entries e
      where e.tenant = p_record.tenant and e.lot_id = l.id
    );
  if v_lot_count = 0 then
    return;
  end if;

  select count(*) into v_row_count from booking_data.imported_rows r
  where r.tenant = p_record.tenant and r.customer_id = p_record.customer_id and r.import_id = p_record.import_id
    and r.group_key = p_record.group_key;

  if v_lot_count > v_row_count then
    perform booking_core.raise_error(
      'version_conflict',
      'This customer''s credit was imported before with another expires_on or external_id. Remove the row and make'
        || ' the change in Slotkeeper or, if it is additional credit, give it an external_id.'
    );
  end if;
end
$$;
