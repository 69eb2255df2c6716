-- Raises an error that lists p_conflicts, unless p_skip is true or there are none. Returns the dates of p_conflicts.
create or replace function booking_core.check_date_conflicts(p_conflicts jsonb, p_skip boolean)
returns date[]
language plpgsql stable
as $$
begin
  if p_conflicts <> '[]' and p_skip is not true then
    perform booking_core.raise_error(
      case
        when p_conflicts @> '[{"code": "quota_reached"}]' then 'quota_reached'
        when p_conflicts @> '[{"code": "not_released"}]' then 'not_released'
        when p_conflicts @> '[{"code": "rule_violation"}]' then 'rule_violation'
        else 'series_conflict'
      end,
      'These dates are unavailable:'
        || (select string_agg(format('%s (%s)', c ->> 'date', coalesce(c ->> 'detail', c ->> 'code')), ', ')
            from jsonb_array_elements(p_conflicts) c) || '.',
      jsonb_build_object('conflicts', p_conflicts)
    );
  end if;

  return array(select (c ->> 'date')::date from jsonb_array_elements(p_conflicts) c);
end
$$;
