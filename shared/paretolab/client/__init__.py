"""The Python client."""

from paretolab.client.campaign import RemoteCampaign
from paretolab.client.client import Client
from paretolab.client.instrument import RemoteInstrument

__all__ = ["Client", "RemoteCampaign", "RemoteInstrument"]
