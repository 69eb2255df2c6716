-- Invalidates every token of p_subject_id by incrementing its token version.
create or replace function booking_core.revoke_tokens(p_caller booking_core.caller, p_subject_id uuid)
returns void
language plpgsql
as $$
begin
  insert into booking_data.token_versions as t (tenant, subject_id, version)
  values (p_caller.tenant, p_subject_id, 1)
  on conflict (tenant, subject_id) do update set version = t.version + 1;

  perform booking_core.log_event(p_caller, 'token.revoked', p_subject_id);
end
$$;
