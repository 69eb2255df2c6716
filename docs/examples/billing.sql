-- booking.buy_pack
select status, amount, currency
from booking.buy_pack('club', :'owner_key', :'customer_id', 'ten_visits', method => 'cash');

-- booking.get_credit
select currency, money, visits from booking.get_credit('club', :'owner_key', :'customer_id');

-- booking.get_payment
select purpose, method, status, amount, payment_intent
from booking.get_payment('club', :'owner_key', :'payment_id');

-- booking.grant_credit
select currency, money from booking.grant_credit('club', :'owner_key', :'customer_id', amount => 1000);

-- booking.hand_back_refund
select from booking.refund_booking('club', :'owner_key', :'booking_id', amount => 400);
select (refunds[1]).id as refund_id
from booking.list_booking_payments('club', :'owner_key', :'booking_id') \gset
select method, status, amount from booking.hand_back_refund('club', :'owner_key', :'refund_id');

-- booking.list_booking_payments
select purpose, method, status, amount
from booking.list_booking_payments('club', :'owner_key', :'booking_id');

-- booking.list_payments
select p.purpose, p.method, p.amount
from booking.list_payments('club', :'owner_key', status => 'paid', "limit" => 3) page, unnest(page.items) p;

-- booking.refund_booking
select paid, refunded, due from booking.refund_booking('club', :'owner_key', :'booking_id', amount => 400);

-- booking.refund_pack
select r.method, r.status, r.amount
from booking.refund_pack('club', :'owner_key', :'pack_payment_id') p, unnest(p.refunds) r;

-- booking.retry_refund
select r.method, r.status, r.amount
from booking.retry_refund('club', :'owner_key', :'failed_refund_id', at_desk => true) p, unnest(p.refunds) r;

-- booking.revoke_credit
select currency, money
from booking.revoke_credit('club', :'owner_key', :'customer_id', :'lot_id', amount => 200);

-- booking.take_payment
select paid, due from booking.take_payment('club', :'owner_key', :'booking_id', method => 'terminal');
