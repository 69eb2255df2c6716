-- Validates and sets the fields of p_request that are only for mail and for other systems.
create or replace function booking_core.annotate_request(
  p_caller booking_core.caller, p_request booking_core.hold_request, p_language text, p_time_zone text,
  p_external_id text, p_metadata jsonb
)
returns booking_core.hold_request
language plpgsql stable
as $$
declare
  v_request booking_core.hold_request := p_request;
begin
  v_request.language := booking_core.check_language(p_language);
  if p_time_zone is not null then
    v_request.time_zone := booking_core.parse_customer_time_zone(p_time_zone);
  end if;

  if num_nonnulls(p_external_id, p_metadata) > 0 then
    if not booking_core.is_staff(p_caller.role) then
      perform booking_core.raise_error('forbidden', 'external_id and metadata require an API key.');
    end if;
    perform booking_core.check_reference(p_external_id, p_metadata);
    v_request.external_id := nullif(p_external_id, '');
    v_request.metadata := nullif(p_metadata, '{}');
  end if;

  return v_request;
end
$$;
