create or replace function booking.set_logo(tenant text, token text, image text, idempotency_key text default null)
returns booking.logo
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller  booking_core.caller := booking_core.authorize_operation(tenant, token, 'set_logo');
  v_request booking_core.idempotent_request := booking_core.begin_idempotent_request(
    tenant, token, idempotency_key, row('set_logo', image)
  );
  v_logo    booking_data.logos;
begin
  if v_request.response is not null then
    return json_populate_record(null::booking.logo, v_request.response::json);
  end if;

  v_logo.image := booking_core.parse_base64(image, 'image', p_max_bytes => 262144);
  v_logo.media_type := booking_core.detect_image_type(v_logo.image);
  if v_logo.media_type is null then
    perform booking_core.raise_field_error('image', 'must be a PNG, JPEG or WebP file');
  end if;
  v_logo.version := left(encode(sha256(v_logo.image), 'hex'), 16);

  insert into booking_data.logos (tenant, version, media_type, image)
  values (v_caller.tenant, v_logo.version, v_logo.media_type, v_logo.image)
  on conflict on constraint logos_pkey
  do update set version = excluded.version, media_type = excluded.media_type, image = excluded.image;

  perform booking_core.log_event(v_caller, 'logo.changed', booking_core.get_tenant_subject_id());
  return booking_core.store_idempotent_response(
    v_request, (booking_core.get_logo_path(v_caller.tenant), v_logo.media_type, length(v_logo.image))::booking.logo
  );
end
$$;

comment on function booking.set_logo is 'POST /logo

Stores the logo that the booking page and mail show, and replaces any previous one. The media type is detected from the
signature at the start of the file.

image: A PNG, JPEG or WebP file of at most 262,144 bytes, encoded as base64.';
