"""The GM's file: reading, checking and writing it. Knows nothing of posts."""

from assistant.campaign.model import Campaign
from assistant.campaign.reading import parse_campaign

__all__ = ["Campaign", "parse_campaign"]
