-- Applies the JSON Merge Patch (RFC 7396) p_patch to p_target. A null p_target is a member that does not exist.
create or replace function booking_core.merge_patch(p_target jsonb, p_patch jsonb)
returns jsonb
language plpgsql immutable
as $$
declare
  v_target jsonb := case when jsonb_typeof(p_target) = 'object' then p_target else '{}' end;
begin
  if jsonb_typeof(p_patch) <> 'object' then
    return p_patch;
  end if;

  return (
    select (v_target - coalesce(array_agg(p.key), '{}')) || coalesce(
      jsonb_object_agg(p.key, booking_core.merge_patch(v_target -> p.key, p.value)) filter (where p.value <> 'null'),
      '{}'
    )
    from jsonb_each(p_patch) p
  );
end
$$;
