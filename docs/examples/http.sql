-- booking_ops.describe_api
select booking_ops.describe_api() #> '{problems,slot_full,status}' as slot_full_status;
