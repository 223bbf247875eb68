import pytest

from health.models import Reminder


@pytest.mark.parametrize(
    ("fields", "moment"),
    [
        ({"after": "9 days", "time": "21:30"}, "10 Thaw 1, 21:30"),
        ({"after": "1 week", "time": "0:00"}, "8 Thaw 1, 00:00"),
        ({"after": "9 days"}, "10 Thaw 1, 08:00"),
        ({"after": "1d 3h"}, "2 Thaw 1, 11:00"),
        ({"after": "3h", "time": ""}, "1 Thaw 1, 11:00"),
    ],
)
def test_a_reminder_some_days_off_keeps_its_time(gm, fields, moment):
    gm.edit("remind", text="Ambush", **fields)
    assert gm.campaign.calendar.moment_name(Reminder.objects.get().at) == moment


def test_hours_and_a_time_that_disagree_get_a_message(gm):
    form = gm.filled("remind", text="Ambush", after="3h", time="21:30")
    assert "3 hours from now is at 11:00" in gm.refused("remind", **form)
