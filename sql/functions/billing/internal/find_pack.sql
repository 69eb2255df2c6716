create or replace function booking_core.find_pack(p_caller booking_core.caller, p_code text)
returns booking.pack
language plpgsql stable
as $$
declare
  v_pack booking_data.packs;
begin
  select * into v_pack from booking_data.packs p
  where p.tenant = p_caller.tenant and p.code = p_code and not p.retired;
  if not found then
    perform booking_core.raise_field_error('pack', 'is not one of this tenant''s packs');
  end if;

  -- The description is not a term of the sale, so a purchase does not store it.
  return booking_core.serialize_pack(p_caller.settings, v_pack, p_description => null);
end
$$;
