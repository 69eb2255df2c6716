-- Returns a value that identifies p_tenant's part of the client's current statement, within one transaction.
create or replace function booking_core.get_statement_key(p_tenant text)
returns text
language sql stable
as $$
  select format('%s %s', p_tenant, extract(epoch from statement_timestamp()))
$$;
