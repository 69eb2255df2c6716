"""The public route of a tenant's logo."""

from support.images import build_png, upload_logo
from support.stack import expect_json, get_problem_code


def test_largest_logo_is_served_unchanged_with_safe_cacheable_headers(stack):
    venue, image = stack.create_venue(), build_png().ljust(256 * 1024, b"\0")

    response = stack.http.get(upload_logo(venue, image), headers={"origin": "https://www.example.com"})

    assert response.content == image
    expected_headers = {
        "content-type": "image/png",
        "cache-control": "public, max-age=31536000, immutable",
        "x-content-type-options": "nosniff",
        "content-security-policy": "default-src 'none'; sandbox",
        "access-control-allow-origin": "*",
    }
    assert {name: response.headers[name] for name in expected_headers} == expected_headers


def test_earlier_url_serves_the_current_logo_until_it_is_removed(stack):
    venue, new_image = stack.create_venue(), build_png(width=96)
    earlier_url = upload_logo(venue)
    upload_logo(venue, new_image)

    response = stack.http.get(earlier_url)
    assert (response.content, response.headers["cache-control"]) == (new_image, "public, max-age=60")

    expect_json(venue.post("/logo/remove", venue.owner_key))
    assert get_problem_code(stack.http.get(earlier_url)) == (404, "not_found")
