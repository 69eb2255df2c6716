-- Replaces the text of service, resource and location with codes. The calendar and location_name columns each resolve
-- to a location or a resource; further resources are stored under the key "also". A value with no match is an error if
-- the service has several candidates, and is otherwise listed under "unmatched".
create or replace function booking_core.resolve_booking_codes(
  p_caller booking_core.caller, p_import booking_core.import, p_fields jsonb
)
returns jsonb
language plpgsql stable
as $$
declare
  v_service   text := booking_core.resolve_code(p_import, 'service', p_fields ->> 'service', 'service');
  v_location  text := booking_core.resolve_code(p_import, 'location', p_fields ->> 'location', 'location');
  v_resources text[] := '{}'::text[];
  v_unmatched text[];
  v_field     text;
  v_text      text;
  v_codes     text[];
begin
  if v_service is null then
    perform booking_core.raise_field_error(
      'service', 'names none of this tenant''s services. Pass --default service=CODE, or --map "TEXT=CODE"'
    );
  end if;

  foreach v_field in array '{location_name,resource,calendar}'::text[] loop
    v_text := p_fields ->> v_field;
    continue when v_text is null;
    v_codes := booking_core.find_codes(p_import, 'resource', v_text);
    if cardinality(v_codes) > 1 then
      -- Two locations may each have a "Court 1".
      select array(
        select c from unnest(v_codes) c where exists (
          select from booking_data.sites s
          where s.tenant = p_caller.tenant and s.service = v_service and s.location = coalesce(v_location, s.location)
            and c = any (s.resources)
        )
      ) into v_codes;
    end if;

    if v_field <> 'resource' and (v_field = 'location_name' or v_codes = '{}')
      and booking_core.find_codes(p_import, 'location', v_text) <> '{}'
    then
      -- It replaces a location from --default, but not one from the file.
      if v_location is null or 'location' <> all (array_remove(p_import.columns, null)) then
        v_location := booking_core.resolve_code(p_import, 'location', v_text, v_field);
      end if;
    elsif cardinality(v_codes) = 1 then
      v_resources := array_remove(v_resources, v_codes[1]) || v_codes;
    elsif v_field = 'resource' or v_codes <> '{}' then
      v_resources := v_resources || booking_core.resolve_code(p_import, 'resource', v_text, v_field);
    elsif (
      select count(*) > 1 and v_location is null
        or v_field = 'calendar' and bool_or(cardinality(s.resources) > cardinality(s.requirements))
      from booking_data.sites s where s.tenant = p_caller.tenant and s.service = v_service
    ) then
      perform booking_core.raise_field_error(v_field, format(
        'is not the code or name of a resource or location. Pass --map "%s=CODE", or --ignore-column to take any',
        v_text
      ));
    else
      v_unmatched := v_unmatched || v_text;
    end if;
  end loop;

  return p_fields - '{calendar,location_name}'::text[] || jsonb_strip_nulls(jsonb_build_object(
    'service', v_service, 'location', v_location, 'resource', v_resources[1], 'also', nullif(v_resources[2:], '{}'),
    'unmatched', array_to_string(v_unmatched, '" and "')
  ));
end
$$;
