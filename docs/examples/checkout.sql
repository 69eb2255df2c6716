-- booking.follow_pay_link
select split_part(pay_url, '/', -1) as pay_token
from booking.get_booking('club', :'owner_key', :'booking_id') \gset
select status, amount, currency from booking.follow_pay_link('club', :'pay_token');

-- booking.get_checkout
select status, url, amount from booking.get_checkout('club', :'owner_key', :'checkout_id');

-- booking.open_balance_checkout
select status, amount, currency from booking.open_balance_checkout('club', :'customer_token', :'booking_id');

-- booking.open_checkout
select status, amount, currency, expires_at
from booking.open_checkout('club', :'hold_token', :'hold_id', accept_policy => true);
