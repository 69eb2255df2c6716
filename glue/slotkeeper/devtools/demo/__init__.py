"""`slotkeeper demo`: the whole product on loopback, with a private database and a Stripe simulator."""
