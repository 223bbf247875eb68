import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_initial"), ("campaign", "0003_line_kinds_and_indexes")]

    operations = [
        migrations.CreateModel(
            "Receipt",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("answered", models.BooleanField(default=False)),
                ("location", models.TextField(default="")),
                ("page", models.TextField(default="")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=models.CASCADE, related_name="reservation", to="campaign.member"
                    ),
                ),
            ],
        ),
    ]
