from campaign.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.urls"
