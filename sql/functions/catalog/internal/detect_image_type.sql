-- Returns the media type that the file signature of p_image identifies, or null unless it is PNG, JPEG or WebP.
create or replace function booking_core.detect_image_type(p_image bytea)
returns text
language sql immutable
as $$
  select case
    -- The PNG signature, then the length and the type of the IHDR chunk.
    when substr(p_image, 1, 16) = decode('89504e470d0a1a0a0000000d49484452', 'hex') then 'image/png'
    when substr(p_image, 1, 3) = decode('ffd8ff', 'hex') then 'image/jpeg'
    when substr(p_image, 1, 4) = 'RIFF'::bytea and substr(p_image, 9, 7) = 'WEBPVP8'::bytea then 'image/webp'
  end
$$;
