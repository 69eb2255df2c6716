-- booking_core.list_type_declarations describes the public types and their fields. This removes the comments on them,
-- which would be a second copy that only a migration could correct.
do $$
declare
  v_statement text;
begin
  for v_statement in
    select format('comment on type %s is null', c.reltype::regtype)
    from pg_class c
    where c.relnamespace = 'booking'::regnamespace and c.relkind = 'c'
    union all
    select format('comment on column %s.%I is null', c.oid::regclass, a.attname)
    from pg_class c
    join pg_attribute a on a.attrelid = c.oid
    where c.relnamespace = 'booking'::regnamespace and c.relkind = 'c'
      and col_description(c.oid, a.attnum) is not null
  loop
    execute v_statement;
  end loop;
end
$$;
