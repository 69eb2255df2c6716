-- Returns the PL/pgSQL statements with which a wrapper parses the argument p_name into its variable.
create or replace function booking_core.generate_argument_parser(
  p_name text, p_type regtype, p_default text, p_source text
)
returns text
language plpgsql stable
as $$
declare
  v_value  text := format('%s -> %L', case p_source when 'body' then 'v_body' else 'v_parameters' end, p_name);
  v_parser text := 'booking_core.parse_' || replace(replace(replace(replace(
    p_type::text, 'timestamp with time zone', 'timestamptz'), 'time without time zone', 'time'),
    'booking.', ''), '[]', '_array'
  );
begin
  if to_regproc(v_parser) is null then
    raise exception 'argument % needs a parser function named %', p_name, v_parser;
  elsif p_source <> 'body' and p_type::text in ('integer', 'bigint', 'boolean') then
    v_value := format('booking_core.parse_query_value(%s)', v_value);
  elsif p_source <> 'body' and p_type::text = 'text[]' then
    v_value := format('booking_core.parse_query_list(%s)', v_value);
  end if;

  return format(e'  if %s <> ''null'' then\n    a_%s := %s(%1$s, %2$L);\n', v_value, p_name, v_parser)
    || case
      when p_default is null
        then format(e'  else\n    perform booking_core.raise_field_error(%L, ''is required'');\n', p_name)
      else ''
    end
    || e'  end if;\n';
end
$$;
