from support.examples import example


@example("resolve_local_time")
def build_local_time_arguments(_venue):
    return {"time_zone": "Asia/Tokyo", "token": None}
