create or replace function booking_core.insert_sign_in_link(
  p_caller booking_core.caller, p_email text, p_staff boolean, p_language text default null,
  p_visitor bytea default null
)
returns booking_data.sign_in_links
language plpgsql
as $$
declare
  v_now      timestamptz := booking_core.get_current_time();
  v_email    text := (booking_core.check_contact(('-', p_email, null), '', p_needs_email => true)).email;
  v_key_id   uuid := (
    select k.id from booking_data.api_keys k
    where k.tenant = p_caller.tenant and k.email = v_email and k.revoked_at is null and p_staff
  );
  v_language text := booking_core.check_language(p_language);
  v_link     booking_data.sign_in_links;
begin
  insert into booking_data.sign_in_links (tenant, id, email, mailbox, staff, key_id, language, visitor, expires_at)
  values (
    p_caller.tenant, booking_core.generate_id(), v_email,
    booking_core.hash_lock_key(
      p_caller, case when p_staff then 'staff mailbox' else 'mailbox' end, regexp_replace(v_email, '\+.*@', '+@')
    ),
    p_staff is true, v_key_id,
    v_language, p_visitor, v_now + booking_core.minutes_to_interval(booking_core.get_sign_in_link_minutes())
  )
  returning * into v_link;

  perform booking_core.enqueue_job(p_caller.tenant, 'forget_sign_in_link', v_link.id, v_now + interval '1 hour');
  return v_link;
end
$$;
