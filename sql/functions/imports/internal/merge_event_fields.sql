-- Derives service, name, email and cancelled from a calendar event, where the row has no cell for them.
-- The service is a category or a part of the subject, as in "Lesson - Nora Vale". The customer is the first attendee
-- other than the organizer, or else the rest of the subject.
create or replace function booking_core.merge_event_fields(p_import booking_core.import, p_fields jsonb)
returns jsonb
language plpgsql immutable
as $$
declare
  v_subject  text := p_fields ->> 'subject';
  v_parts    text[];
  v_services text[];
  v_attendee text;
  v_email    text;
begin
  if not p_fields ?| '{subject,categories,required_attendees}' then
    return p_fields - 'meeting_organizer';
  end if;

  v_parts := case
    when booking_core.find_codes(p_import, 'service', v_subject) <> '{}' then array[v_subject]
    else array_remove(regexp_split_to_array(v_subject, '\s+([-–—|/]|with|for)\s+|:\s+|\s*[()]\s*', 'i'), '')
  end;
  v_services := array(
    select distinct c
    from unnest(v_parts || string_to_array(p_fields ->> 'categories', ';')) p,
      unnest(booking_core.find_codes(p_import, 'service', btrim(p))) c
  );

  select btrim(a) into v_attendee from string_to_table(p_fields ->> 'required_attendees', ';') a
  where btrim(a) not in ('', coalesce(p_fields ->> 'meeting_organizer', '')) limit 1;
  v_email := substring(v_attendee from '[^\s<>()''"]+@[^\s<>()''"]+');

  -- A service from --default applies only to an event that names none.
  return jsonb_strip_nulls(jsonb_build_object(
    'name', coalesce(
      nullif(btrim(replace(v_attendee, coalesce(v_email, ''), ''), ' <>()''"'), ''),
      (select string_agg(p, ' - ') from unnest(v_parts) p where booking_core.find_codes(p_import, 'service', p) = '{}'),
      v_email, v_subject
    ),
    'email', lower(v_email),
    'cancelled', case when v_subject ~* '^cancell?ed:' then 'true' end
  )) || p_fields - '{subject,categories,required_attendees,meeting_organizer}'::text[] || case
    when v_services <> '{}' and 'service' <> all (array_remove(p_import.columns, null))
    then jsonb_build_object('service', array_to_string(v_services, ' or '))
    else '{}'
  end;
end
$$;
