from support.examples import example
from support.images import build_png, encode_image, upload_logo


@example("set_logo")
def build_logo_request(_):
    return {"image": encode_image(build_png())}


@example("get_logo")
def create_logo(venue):
    return {"version": upload_logo(venue).partition("=")[2], "token": None}
