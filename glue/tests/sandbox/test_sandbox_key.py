import pytest

from support.sandbox_key import get_sandbox_key


@pytest.mark.parametrize("api_key", ["", "sk_live_sensitive", "rk_live_sensitive", "pk_test_sensitive"])
def test_get_sandbox_key_rejects_other_key_types_without_printing_them(api_key):
    with pytest.raises(ValueError, match="STRIPE_SANDBOX_KEY") as exception_info:
        get_sandbox_key({"STRIPE_SANDBOX_KEY": api_key})

    assert "sensitive" not in str(exception_info.value)


def test_get_sandbox_key_accepts_secret_test_key():
    assert get_sandbox_key({"STRIPE_SANDBOX_KEY": "sk_test_example"}) == "sk_test_example"
