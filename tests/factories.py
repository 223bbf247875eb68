import factory

from campaign.accounts.models import User
from campaign.models import Member


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    # The number depends on which tests ran before. All of one length, the names sort in the order made.
    username = factory.Sequence(lambda number: f"user{number:05}")
    password = factory.django.Password("correct horse battery")


class MemberFactory(factory.django.DjangoModelFactory):
    """A player's seat. Pass the campaign."""

    class Meta:
        model = Member

    user = factory.SubFactory(UserFactory)
    name = factory.SelfAttribute("user.username")
