create type booking.setup_checklist as (
  has_location boolean,
  has_resource boolean,
  has_service  boolean,
  has_payments boolean,
  has_staff    boolean,
  has_booking  boolean,
  is_new       boolean
);
