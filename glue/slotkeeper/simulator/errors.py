"""Errors in Stripe's response format."""


class RefusalError(Exception):
    """An operation that Stripe would reject. The API returns it as a response; a control raises it."""

    def __init__(
        self,
        message: str,
        *,
        code: str | None = None,
        param: str | None = None,
        status: int = 400,
        error_type: str = "invalid_request_error",
    ) -> None:
        super().__init__(message)
        self.status = status
        fields = {"type": error_type, "code": code, "param": param, "message": message}
        self.body = {"error": {name: value for name, value in fields.items() if value is not None}}


def build_not_found_error(object_type: str, object_id: str, param: str = "id") -> RefusalError:
    # Stripe returns 404 for an unknown id in the path, and 400 for one in a parameter.
    status = 404 if param == "id" else 400
    return RefusalError(
        f"No such {object_type}: '{object_id}'", code="resource_missing", param=param, status=status
    )


def build_missing_parameter_error(name: str) -> RefusalError:
    return RefusalError(f"Missing required param: {name}.", code="parameter_missing", param=name)
