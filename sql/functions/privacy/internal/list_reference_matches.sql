-- Lists the external id and each metadata entry of one record that matches p_pattern.
create or replace function booking_core.list_reference_matches(p_external_id text, p_metadata jsonb, p_pattern text)
returns table (field text, value text)
language sql immutable
as $$
  select 'external_id', p_external_id collate "default" where p_external_id ~ p_pattern
  union all
  select 'metadata.' || m.key, m.value from jsonb_each_text(p_metadata) m
  where concat_ws(' ', m.key, m.value) ~ p_pattern
$$;
