create or replace function booking_core.build_sign_in_url(
  p_caller booking_core.caller, p_link booking_data.sign_in_links
)
returns text
language sql stable
as $$
  select booking_core.build_page_url(
    p_caller, case when p_link.staff then 'staff' else 'book' end, 'sign_in',
    booking_core.sign_token(p_caller, 'link', p_link.id, 0)
  )
$$;
