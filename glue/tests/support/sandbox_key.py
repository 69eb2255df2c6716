def get_sandbox_key(environment):
    """Return the test-mode key in STRIPE_SANDBOX_KEY. The error message never includes the value."""
    key = environment.get("STRIPE_SANDBOX_KEY", "")
    if not key.startswith("sk_test_"):
        raise ValueError("Set STRIPE_SANDBOX_KEY to a key that starts with sk_test_. Live keys are rejected.")
    return key
