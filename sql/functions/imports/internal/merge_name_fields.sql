-- Replaces first_name, middle_name, last_name and company with name.
create or replace function booking_core.merge_name_fields(p_fields jsonb)
returns jsonb
language plpgsql immutable
as $$
declare
  v_name  text := p_fields ->> 'name';
  v_first text := p_fields ->> 'first_name';
  v_last  text := p_fields ->> 'last_name';
begin
  -- In a file with Name and Surname, or First Name and Name, name is the other part.
  if v_first is null and strpos(lower(v_name), lower(v_last)) = 0 then
    v_first := v_name;
  elsif v_last is null and strpos(lower(v_name), lower(v_first)) = 0 then
    v_last := v_name;
  elsif v_name is not null then
    return p_fields - '{first_name,middle_name,last_name,company}'::text[];
  end if;

  v_name := case
    -- Chinese, Japanese and Korean names begin with the family name.
    when v_first || v_last ~ '^[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+$'
    then concat_ws(' ', v_last, v_first, p_fields ->> 'middle_name')
    else concat_ws(' ', v_first, p_fields ->> 'middle_name', v_last)
  end;
  return p_fields - '{first_name,middle_name,last_name,company}'::text[]
    || jsonb_strip_nulls(jsonb_build_object('name', coalesce(nullif(v_name, ''), p_fields ->> 'company')));
end
$$;
