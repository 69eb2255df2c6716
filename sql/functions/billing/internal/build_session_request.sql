-- Returns the parameters of POST /v1/checkout/sessions. p_deadline is the latest expiry of the holds during a delayed
-- payment, or null if no hold depends on the payment.
create or replace function booking_core.build_session_request(
  p_settings booking_data.tenants, p_payment_id uuid, p_purpose text, p_amount bigint, p_description text,
  p_email text, p_expires_at timestamptz, p_deadline timestamptz, p_return_query text
)
returns jsonb
language plpgsql stable
as $$
declare
  v_reference jsonb := jsonb_build_object('slotkeeper_tenant', p_settings.tenant, 'slotkeeper_payment', p_payment_id);
  v_methods   jsonb := booking_core.build_payment_method_parameters(
    p_settings.payment_methods, p_expires_at, p_deadline
  );
begin
  if not v_methods ? 'allowed_payment_method_types' then
    perform booking_core.raise_error('checkout_too_late', format(
      'The venue accepts only %s, and a voucher would expire after the hold. Choose a later time, or pay in person.',
      array_to_string(p_settings.payment_methods, ', ')
    ));
  end if;

  return v_methods || jsonb_build_object(
    'mode', 'payment',
    'submit_type', case when p_purpose = 'deposit' then 'book' else 'pay' end,
    -- An account can have either enabled by default, and both change the amount that the customer pays.
    'adaptive_pricing', jsonb_build_object('enabled', false),
    'managed_payments', jsonb_build_object('enabled', false),
    'expires_at', floor(extract(epoch from p_expires_at))::bigint,
    -- Stripe rejects the whole request for an invalid address. If it is null, Checkout prompts for one.
    'customer_email', case when p_email ~ '^[a-z0-9_+-]+(\.[a-z0-9_+-]+)*@([a-z0-9]+(-+[a-z0-9]+)*\.)+[a-z]{2,}$'
      then p_email end,
    'success_url', booking_core.build_return_url(p_settings, p_return_query),
    'client_reference_id', p_payment_id,
    'metadata', v_reference,
    'payment_intent_data', jsonb_build_object('metadata', v_reference, 'description', p_description),
    'line_items', jsonb_build_array(jsonb_build_object(
      'quantity', 1,
      'price_data', jsonb_build_object(
        'currency', lower(p_settings.currency), 'unit_amount', p_amount,
        'product_data', jsonb_build_object('name', p_description)
      )
    ))
  );
end
$$;
