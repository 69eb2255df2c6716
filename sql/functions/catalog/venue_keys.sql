-- Defines every key of the venue file. The parser and the reference documentation are both driven by this list. A kind
-- that names a section means a list of that section's tables. A kind that contains | lists the allowed values.
create or replace function booking_ops.venue_keys()
returns table (section text, key text, kind text, required boolean, fallback jsonb, low integer, high integer, meaning text)
language plpgsql immutable set search_path = pg_catalog, pg_temp
as $$
begin
  -- PL/pgSQL caches the plan. A LANGUAGE sql function would be planned again for each table of a venue file.
  return query values
    ('tenant', 'code', 'tenant_code', true, null::jsonb, null::integer, null::integer, 'The identifier of the tenant in URLs and SQL calls. It cannot be changed.'),
    ('tenant', 'name', 'name', false, null, null, null, 'The name shown to customers. By default, the code.'),
    ('tenant', 'description', 'text', false, null, 0, 2000, 'Plain text about the venue, shown at the top of the booking page.'),
    ('tenant', 'color', 'color', false, null, null, null, 'The accent colour of the booking page and of email, such as "#0b6e4f".'),
    ('tenant', 'currency', 'currency', true, null, null, null, 'The ISO 4217 code of the currency of all prices. It cannot change once the tenant has a hold, a payment or credit.'),
    ('tenant', 'language', 'en|ja', false, '"en"', null, null, 'The language of notifications to staff, and of email to customers who have not chosen one.'),
    ('tenant', 'send_mail', 'boolean', false, 'true', null, null, 'Whether to email customers. Set it to false if the venue sends its own email. Sign-in links are always sent.'),
    ('tenant', 'reply_to', 'email', false, null, null, null, 'The Reply-To address of email to customers.'),
    ('tenant', 'return_url', 'url', false, null, null, null, 'The URL to which Stripe redirects the customer after payment, with hold=ID, booking=ID, series=ID or pack=CODE appended. By default, the booking page.'),
    ('tenant', 'embed_origins', 'origins', false, '[]', null, null, 'The origins that may embed the booking page in a frame, such as https://www.example.com. By default, none.'),
    ('tenant', 'cors_origins', 'origins', false, null, null, null, 'The origins whose scripts may write to the API or send it a credential, such as https://www.example.com or https://*.example.com. By default, none. Any origin may make public reads.'),
    ('tenant', 'hold_minutes', 'integer', false, '10', 1, 720, 'How long a hold lasts unless it is renewed or a checkout is opened.'),
    ('tenant', 'max_hold_minutes', 'integer', false, null, 61, 1440, 'The maximum lifetime of a hold, including renewals and one hour for checkout. By default, the greater of 90 and hold_minutes + 60.'),
    ('tenant', 'max_visitor_holds', 'integer', false, '10', 1, 1000, 'The maximum number of active holds for one visitor or signed-in customer. Each can make five times this many bookings a day without a deposit.'),
    ('tenant', 'offer_minutes', 'integer', false, '30', 1, 720, 'How long a customer on a waitlist has to accept an offered time.'),
    ('tenant', 'tax_percent', 'percent', false, '0', null, null, 'The tax rate for all prices, such as 21 or "8.875".'),
    ('tenant', 'tax_included', 'boolean', false, 'true', null, null, 'Whether prices include tax. If false, tax is added to the total.'),
    ('tenant', 'payment_methods', 'codes', false, '["card"]', null, null, 'The Stripe payment method types to offer. Listing a delayed method, such as konbini, lets holds wait for its payment.'),
    ('tenant', 'delayed_hold_hours', 'integer', false, '72', 1, 336, 'How long a hold waits for a delayed payment. It never waits past its start time.'),
    ('tenant', 'late_payment_credit', 'amount', false, '"0"', null, null, 'Goodwill credit granted, in addition to the refund, when a payment arrives too late to book its time. Each customer gets it at most once.'),
    ('tenant', 'credit_valid_days', 'integer', false, null, 1, 3650, 'The days until money credit expires, when staff grant it or a policy issues it. By default, it never expires.'),
    ('tenant', 'tiers', 'codes', false, null, null, null, 'The membership tiers that rates, releases and quotas can refer to.'),
    ('tenant', 'cancellation', 'cancellation_tier', false, '[]', 0, 10, 'The tiers that set how much of the deposit is returned when a customer cancels. By default, none of it is returned.'),
    ('tenant', 'move_notice_minutes', 'integer', false, '0', 0, 1051200, 'Customers can move a booking until this long before it starts.'),
    ('tenant', 'move_return', 'refund|credit|none', false, '"refund"', null, null, 'How the price difference is returned after a move to a cheaper time. With refund, the share that a cancellation would return is refunded, and the rest becomes credit.'),
    ('tenant', 'no_show_credit_percent', 'integer', false, '0', 0, 100, 'The percentage of the amount paid that is returned as credit after a no-show.'),

    ('cancellation_tier', 'notice_minutes', 'integer', true, null, 0, 1051200, 'The minimum time between the cancellation and the start. Of the tiers that a cancellation meets, the one with the longest notice applies.'),
    ('cancellation_tier', 'return_percent', 'integer', true, null, 0, 100, 'The percentage of the deposit that is returned.'),
    ('cancellation_tier', 'as', 'refund|credit', false, '"refund"', null, null, 'Whether the amount is returned as a refund or as credit.'),

    ('locations', 'name', 'name', false, null, null, null, 'The name shown to customers. By default, the code.'),
    ('locations', 'description', 'text', false, null, 0, 1000, 'Plain text about the location, such as where to park, shown on the booking page.'),
    ('locations', 'address', 'text', false, null, 0, 300, 'The postal address, shown on the booking page, in email and in calendar entries.'),
    ('locations', 'time_zone', 'time_zone', true, null, null, null, 'The IANA name of the location''s time zone, such as Asia/Tokyo.'),
    ('locations', 'fee', 'amount', false, '"0"', null, null, 'A fee added to the price of every booking at this location.'),
    ('locations', 'closures', 'closure', false, '[]', 0, 1000, 'Periods when the location''s resources are closed. They do not apply to a resource that has other_locations.'),

    ('resources', 'name', 'name', false, null, null, null, 'The name shown to customers. By default, the code.'),
    ('resources', 'description', 'text', false, null, 0, 1000, 'Plain text about the resource, shown on the booking page.'),
    ('resources', 'location', 'code', true, null, null, null, 'The code of the resource''s location.'),
    ('resources', 'other_locations', 'codes', false, null, null, null, 'Other locations where the resource can meet a service''s "also" requirement. Its hours stay in the time zone of its own location.'),
    ('resources', 'travel_minutes', 'integer', false, '0', 0, 720, 'The minimum time between the resource''s bookings at different locations.'),
    ('resources', 'capacity', 'integer', false, '1', 1, 10000, 'The number of capacity units that can be in use at once. A booking uses one, unless its service sets places.'),
    ('resources', 'step_minutes', 'integer', false, '30', 5, 1440, 'The interval between start times, in elapsed time from the start of each opening window.'),
    ('resources', 'horizon_days', 'integer', false, '28', 1, 730, 'The resource is on sale until the end of the local day that is this many days after today.'),
    ('resources', 'hours', 'hours', true, null, 0, 100, 'The weekly opening hours.'),
    ('resources', 'exceptions', 'exception', false, '[]', 0, 1000, 'Opening hours that replace the weekly hours on specific dates.'),
    ('resources', 'closures', 'closure', false, '[]', 0, 1000, 'Periods when the resource is closed, regardless of its hours.'),

    ('hours', 'days', 'weekdays', true, null, null, null, 'The days of the week on which the window begins, from mon to sun.'),
    ('hours', 'from', 'time', true, null, null, null, 'The local time at which the window begins.'),
    ('hours', 'to', 'time', true, null, null, null, 'The local time at which the window ends, up to "24:00". A time at or before from is on the next day.'),
    ('hours', 'capacity', 'integer', false, null, 1, 10000, 'The capacity during this window. By default, the resource''s capacity.'),

    ('exception', 'date', 'date', true, null, null, null, 'The local date whose weekly hours are replaced. Several exceptions can have the same date.'),
    ('exception', 'from', 'time', true, null, null, null, 'The local time at which the window begins.'),
    ('exception', 'to', 'time', true, null, null, null, 'The local time at which the window ends, up to "24:00". A time at or before from is on the next day.'),
    ('exception', 'capacity', 'integer', false, null, 1, 10000, 'The capacity during this window. By default, the resource''s capacity.'),

    ('closure', 'from', 'local_start', true, null, null, null, 'The local date, or date and time, at which the closure begins.'),
    ('closure', 'to', 'local_end', true, null, null, null, 'The last local date that is closed, or the local date and time of reopening.'),
    ('closure', 'reason', 'name', false, null, null, null, 'A note for readers of the venue file.'),

    ('services', 'name', 'name', false, null, null, null, 'The name shown to customers. By default, the code.'),
    ('services', 'description', 'text', false, null, 0, 1000, 'Plain text about the service, shown on the booking page.'),
    ('services', 'resources', 'codes', true, null, null, null, 'The candidate resources. A booking uses the first one, in order of code, that has free capacity.'),
    ('services', 'places', 'integer', false, '1', 1, 10000, 'The number of the resource''s capacity units that a booking uses. On a court of capacity 2, tennis might use 2 and pickleball 1.'),
    ('services', 'also', 'need', false, '[]', 0, 4, 'Further resource requirements for the same time, such as a coach.'),
    ('services', 'minutes', 'integer', true, null, 1, 1440, 'The default duration, to which price applies.'),
    ('services', 'durations', 'integers', false, '[]', 1, 1440, 'Other durations in minutes that customers can choose. The price is prorated.'),
    ('services', 'seats', 'integer', false, null, 1, 1000, 'The number of seats. Setting it makes the service a class that staff schedule, and price is then for one seat.'),
    ('services', 'buffer_before_minutes', 'integer', false, '0', 0, 720, 'How long the resource is unavailable before a booking. Buffers can extend outside opening hours.'),
    ('services', 'buffer_after_minutes', 'integer', false, '0', 0, 720, 'How long the resource is unavailable after a booking.'),
    ('services', 'notice_minutes', 'integer', false, '0', 0, 1051200, 'The minimum elapsed time between creating a hold and its start.'),
    ('services', 'price', 'amount', true, null, null, null, 'The price of the default duration, for up to included_guests people.'),
    ('services', 'deposit_percent', 'integer', false, '100', 0, 100, 'The percentage of the total that must be paid to book.'),
    ('services', 'included_guests', 'integer', false, '1', 1, 1000, 'The number of people that the price covers.'),
    ('services', 'max_guests', 'integer', false, null, 1, 1000, 'The maximum number of people in a booking. By default, seats for a class, and otherwise included_guests, or at least 100 if extra_guest_price is set.'),
    ('services', 'extra_guest_price', 'amount', false, '"0"', null, null, 'The price for each person beyond included_guests.'),
    ('services', 'rates', 'rate', false, '[]', 0, 50, 'Prices for specific times or membership tiers. Each minute is priced by the first rate that covers it.'),
    ('services', 'releases', 'release', false, '[]', 0, 20, 'Rules for when each day goes on sale to each membership tier. If there are any, a customer to whom no rule applies cannot book.'),
    ('services', 'waitlist', 'boolean', false, 'false', null, null, 'Whether customers can join a waitlist for a time that is full.'),
    ('services', 'check_in', 'boolean', false, 'false', null, null, 'Whether a booking that is not checked in becomes a no-show.'),
    ('services', 'cancellation', 'cancellation_tier', false, null, 0, 10, 'The cancellation tiers of this service. By default, tenant.cancellation.'),
    ('services', 'move_notice_minutes', 'integer', false, null, 0, 1051200, 'Overrides tenant.move_notice_minutes for this service.'),
    ('services', 'move_return', 'refund|credit|none', false, null, null, null, 'Overrides tenant.move_return for this service.'),
    ('services', 'no_show_credit_percent', 'integer', false, null, 0, 100, 'Overrides tenant.no_show_credit_percent for this service.'),

    ('need', 'resources', 'codes', true, null, null, null, 'The candidate resources, of which a booking uses one. The start must also be a start time of that resource.'),
    ('need', 'places', 'integer', false, '1', 1, 10000, 'The number of that resource''s capacity units that a booking uses.'),

    ('rate', 'price', 'amount', true, null, null, null, 'The price of the service''s default duration at this rate.'),
    ('rate', 'tier', 'code', false, null, null, null, 'The membership tier that gets this rate. By default, all customers.'),
    ('rate', 'days', 'weekdays', false, '["mon", "tue", "wed", "thu", "fri", "sat", "sun"]', null, null, 'The days of the week on which the rate begins.'),
    ('rate', 'from', 'time', false, '"00:00"', null, null, 'The local time at which the rate begins.'),
    ('rate', 'to', 'time', false, '"24:00"', null, null, 'The local time at which the rate ends. A time at or before from is on the next day.'),

    ('release', 'days_ahead', 'integer', true, null, 0, 730, 'Each whole day goes on sale this many days in advance, within the resource''s horizon.'),
    ('release', 'series_days_ahead', 'integer', false, null, 0, 730, 'How many days ahead a series that a customer creates can extend, if more than days_ahead. Its first occurrence must still be within days_ahead.'),
    ('release', 'at', 'time', false, '"00:00"', null, null, 'The local time at which the next day goes on sale.'),
    ('release', 'tier', 'code', false, null, null, null, 'The membership tier to which this rule applies. By default, all customers.'),

    ('quotas', 'per_week', 'integer', true, null, 0, 1000, 'The maximum number of bookings and active holds for one customer in a week that starts on Monday. Visitors are identified by email address.'),
    ('quotas', 'services', 'codes', false, null, null, null, 'The services that count toward the quota. By default, all services.'),
    ('quotas', 'tiers', 'codes', false, null, null, null, 'The membership tiers that the quota limits. By default, all customers.'),
    ('quotas', 'times', 'window', false, '[]', 0, 50, 'Only bookings that overlap these weekly windows, such as peak hours, count. By default, all bookings count.'),

    ('window', 'days', 'weekdays', true, null, null, null, 'The days of the week on which the window begins, from mon to sun.'),
    ('window', 'from', 'time', true, null, null, null, 'The local time at which the window begins.'),
    ('window', 'to', 'time', true, null, null, null, 'The local time at which the window ends, up to "24:00". A time at or before from is on the next day.'),

    ('packs', 'name', 'name', false, null, null, null, 'The name shown to customers. By default, the code.'),
    ('packs', 'description', 'text', false, null, 0, 1000, 'Plain text about the pack, shown on the booking page.'),
    ('packs', 'price', 'amount', true, null, null, null, 'The price of the pack.'),
    ('packs', 'visits', 'integer', false, null, 1, 10000, 'The number of bookings or seats that the pack pays for. Set either visits or value.'),
    ('packs', 'value', 'amount', false, null, null, null, 'The amount of money credit that the pack grants.'),
    ('packs', 'services', 'codes', false, null, null, null, 'The services that the pack can pay for. By default, all services.'),
    ('packs', 'valid_days', 'integer', false, null, 1, 3650, 'The days from purchase until the pack expires. By default, it never expires.'),

    ('add_ons', 'name', 'name', false, null, null, null, 'The name shown to customers. By default, the code.'),
    ('add_ons', 'description', 'text', false, null, 0, 1000, 'Plain text about the add-on, shown on the booking page.'),
    ('add_ons', 'price', 'amount', true, null, null, null, 'The price of the add-on, charged once for each booking.'),
    ('add_ons', 'services', 'codes', false, null, null, null, 'The services with which the add-on can be bought. By default, all services.'),

    ('discount_codes', 'percent_off', 'integer', false, null, 1, 100, 'The discount as a percentage. Set either percent_off or amount_off.'),
    ('discount_codes', 'amount_off', 'amount', false, null, null, null, 'The discount as a fixed amount. It is capped at the subtotal.'),
    ('discount_codes', 'valid_from', 'date', false, null, null, null, 'The first local date on which the code can be used for a purchase.'),
    ('discount_codes', 'valid_until', 'date', false, null, null, null, 'The last local date on which the code can be used for a purchase.'),
    ('discount_codes', 'max_seats', 'integer', false, null, 1, 1000, 'The maximum number of seats of a class to which the discount applies. By default, it applies to the whole subtotal.'),
    ('discount_codes', 'counts', 'orders|seats', false, '"orders"', null, null, 'Whether max_uses counts orders or seats.'),
    ('discount_codes', 'max_uses', 'integer', false, null, 0, 1000000000, 'The maximum number of uses, counting bookings and active holds. By default, there is no limit.'),
    ('discount_codes', 'services', 'codes', false, null, null, null, 'The services to which the code applies. By default, all services.'),

    ('slack', 'url_env', 'variable', true, null, null, null, 'The environment variable that holds the incoming webhook''s URL when setup first stores it.'),
    ('slack', 'bookings', 'boolean', false, 'true', null, null, 'Whether to post new, moved and cancelled bookings.'),
    ('slack', 'alerts', 'boolean', false, null, null, null, 'Whether to post the alerts of all locations. By default, true unless locations is set.'),
    ('slack', 'locations', 'codes', false, null, null, null, 'Only the bookings at these locations are sent. By default, all locations.'),

    ('google_calendars', 'calendar_id', 'name', true, null, null, null, 'The calendar ID from the Google Calendar settings. The calendar must be shared with the service account.'),
    ('google_calendars', 'key_env', 'variable', true, null, null, null, 'The environment variable that holds the service account''s JSON key when setup first stores it.'),
    ('google_calendars', 'locations', 'codes', false, null, null, null, 'Only the bookings at these locations are sent. By default, all locations.'),

    ('stripe_accounts', 'secret_key_env', 'variable', true, null, null, null, 'The environment variable that holds the API key when setup first stores it.'),
    ('stripe_accounts', 'webhook_secret_env', 'variable', true, null, null, null, 'The environment variable that holds the webhook signing secret when setup first stores it. During a rotation, give both secrets, separated by a comma.'),
    ('stripe_accounts', 'starts_at', 'instant', false, null, null, null, 'When the account starts to take payments. New checkouts use the account that started most recently. At most one account can omit it.'),
    ('stripe_accounts', 'api_base', 'url', false, null, null, null, 'The base URL of a Stripe simulator, for tests. By default, the Stripe API.');
end
$$;

comment on function booking_ops.venue_keys is 'Lists every key that a venue file can have, with its section, kind,
default value, limits and description.';
