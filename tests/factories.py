import factory

from campaign.accounts.models import User
from campaign.models import Member


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"user{number}")
    password = factory.django.Password("correct horse battery")


class MemberFactory(factory.django.DjangoModelFactory):
    """A player's seat. Pass the campaign."""

    class Meta:
        model = Member

    user = factory.SubFactory(UserFactory)
    name = factory.SelfAttribute("user.username")
