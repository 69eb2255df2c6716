-- The customer token that issue_customer_token returns. Idempotency keys are scoped to a token, so every call returns
-- the same one until it signs out. The next token's nonce is derived from the previous token.
create or replace function booking_core.get_backend_token(p_caller booking_core.caller, p_customer_id uuid)
returns text
language plpgsql stable
as $$
declare
  v_token text := booking_core.get_current_token(p_caller, 'customer', p_customer_id);
begin
  while booking_core.is_signed_out(p_caller.tenant, v_token) loop
    v_token := booking_core.get_current_token(
      p_caller, 'customer', p_customer_id, encode(uuid_send(booking_core.get_token_id(v_token)), 'hex')
    );
  end loop;

  return v_token;
end
$$;
