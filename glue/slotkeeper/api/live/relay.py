"""Receives notifications from an additional database: a moved tenant's, or a Citus node."""

from slotkeeper.api.live.hub import Channel, Hub
from slotkeeper.api.live.listener import Listener
from slotkeeper.db.pool import Pool


class Relay(Listener):
    """Only the main database's listener opens and closes channels, so a relay's outage ends no stream."""

    def __init__(self, url: str, pool: Pool, hub: Hub) -> None:
        super().__init__(url, pool, hub)
        hub.relay_waiters.append(self.wait_for_subscription)

    def _prune_channels(self) -> None:
        pass

    def _activate_channel(self, channel: Channel) -> None:
        channel.record_change(None)

    def _deactivate_channel(self, channel: Channel) -> None:
        channel.record_change(None)
