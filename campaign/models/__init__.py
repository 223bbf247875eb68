from campaign.models.campaign import Campaign, Member
from campaign.models.event import Event, Line
from campaign.models.state import Binnable, State

__all__ = ["Binnable", "Campaign", "Event", "Line", "Member", "State"]
