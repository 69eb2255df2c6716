"""A mock Stripe server on loopback, for the demo and for tests. See docs/guides/simulator.md."""

from .api import ReceivedRequest
from .controls import Simulator
from .errors import RefusalError
from .faults import Stall
from .state import Account
from .webhooks import DeliveryAttempt

__all__ = ["Account", "DeliveryAttempt", "ReceivedRequest", "RefusalError", "Simulator", "Stall"]
