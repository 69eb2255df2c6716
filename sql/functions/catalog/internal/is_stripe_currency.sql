-- UGX is left out because Stripe's documentation has given it both with and without decimals.
create or replace function booking_core.is_stripe_currency(p_code text)
returns boolean
language sql immutable
as $$
  select p_code ~ '^[A-Z]{3}$' and (booking_core.get_currency_rules(p_code)).decimals <> 2 or p_code = any ('{
    USD,EUR,GBP,AED,AFN,ALL,AMD,ANG,AOA,ARS,AUD,AWG,AZN,BAM,BBD,BDT,BMD,BND,BOB,BRL,BSD,BWP,BYN,BZD,CAD,
    CDF,CHF,CNY,COP,CRC,CVE,CZK,DKK,DOP,DZD,EGP,ETB,FJD,FKP,GEL,GIP,GMD,GTQ,GYD,HKD,HNL,HTG,HUF,IDR,ILS,INR,
    ISK,JMD,KES,KGS,KHR,KYD,KZT,LAK,LBP,LKR,LRD,LSL,MAD,MDL,MKD,MMK,MNT,MOP,MUR,MVR,MWK,MXN,MYR,MZN,NAD,NGN,
    NIO,NOK,NPR,NZD,PAB,PEN,PGK,PHP,PKR,PLN,QAR,RON,RSD,RUB,SAR,SBD,SCR,SEK,SGD,SHP,SLE,SOS,SRD,SZL,THB,TJS,
    TOP,TRY,TTD,TWD,TZS,UAH,UYU,UZS,WST,XCD,XCG,YER,ZAR,ZMW
  }')
$$;
