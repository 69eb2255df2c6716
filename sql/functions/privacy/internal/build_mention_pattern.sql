-- Returns a regular expression that matches a customer's name, email or phone as whole words: Al does not match "Wall".
-- Anyone can create a hold with the customer's email, so other names and phones come only from the five latest booking
-- contacts.
create or replace function booking_core.build_mention_pattern(
  p_customer booking_data.customers, p_holds booking_data.holds[]
)
returns text
language sql stable
as $$
  with contacts as (
    select p_customer.name, p_customer.phone
    union
    (
      select (h.contact).name, (h.contact).phone
      from unnest(p_holds) h where h.booking_id is not null
      group by 1, 2 order by max(h.created_at) desc limit 5
    )
  )
  select '(?i)(?<![a-z0-9])(?:' || string_agg(p.pattern, '|') || ')(?![a-z0-9])'
  from (
    -- A one-word name, such as Max or info, would match unrelated text. A full CJK name may have no space.
    select booking_core.build_name_pattern(c.name) from contacts c
    where c.name ~ '[\s\u3000]|[\u3040-\u9fff\uac00-\ud7af]{3}'
    union select booking_core.build_phone_pattern(c.phone) from contacts c
    union
    -- ann@example.com is not in mary.ann@example.com or ann@example.com.au.
    select '(?<![a-z0-9][._+-])' || booking_core.escape_regexp(e.email) || '(?![.-][a-z0-9])'
    from (select p_customer.email union select (h.contact).email from unnest(p_holds) h) e (email)
  ) p (pattern)
$$;
