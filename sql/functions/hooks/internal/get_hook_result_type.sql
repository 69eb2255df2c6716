create or replace function booking_core.get_hook_result_type(p_kind text)
returns regtype
language sql immutable
as $$
  select case p_kind when 'validate' then 'text'::regtype when 'price' then 'bigint'::regtype end
$$;
