import django.utils.timezone
from django.core.validators import RegexValidator
from django.db import migrations, models

import campaign.models.folded


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_line_kinds_and_indexes"),
        ("journal", "0001_initial"),
        ("pictures", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            "Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                (
                    "folded",
                    campaign.models.folded.Folded(db_index=True, default="", editable=False, of="name"),
                ),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("everyone", "Everyone"),
                            ("gm", "GM only"),
                            ("chosen", "Chosen players"),
                            ("private", "Only me"),
                        ],
                        max_length=10,
                    ),
                ),
                ("chosen", models.ManyToManyField(related_name="+", to="campaign.member")),
                (
                    "topic",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="aliases", to="journal.topic"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("everyone", "Everyone"),
                            ("gm", "GM only"),
                            ("chosen", "Chosen players"),
                            ("private", "Only me"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(max_length=2000)),
                ("folded", campaign.models.folded.Folded(default="", editable=False, of="text")),
                (
                    "author",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="campaign.member"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
                ("chosen", models.ManyToManyField(related_name="+", to="campaign.member")),
                (
                    "topic",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="comments", to="journal.topic"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Quest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("done", "Done"), ("failed", "Failed")],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("due", models.BigIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
                (
                    "page",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="quests", to="journal.entry"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Reveal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "topic",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="reveals", to="journal.topic"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Showing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uncovers", models.BooleanField(default=False)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.OneToOneField(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        null=True, on_delete=models.CASCADE, related_name="+", to="pictures.picture"
                    ),
                ),
                ("topic", models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="journal.topic")),
            ],
        ),
        migrations.CreateModel(
            "Unread",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateTimeField()),
                ("latest", models.DateTimeField()),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False, on_delete=models.CASCADE, related_name="+", to="campaign.member"
                    ),
                ),
                ("topic", models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="journal.topic")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("member", "topic"), name="unread_once")]
            },
        ),
        migrations.AddField("entry", "as_gm", models.BooleanField(default=False)),
        migrations.AddField(
            "entry",
            "game_date",
            models.CharField(
                blank=True,
                default="",
                max_length=80,
                validators=[RegexValidator("\\A([0-9]{1,4} .+ -?[0-9]{1,9})?\\Z")],
            ),
        ),
        migrations.AlterField(
            "entry",
            "kind",
            models.CharField(
                choices=[
                    ("entry", "Dated entry"),
                    ("person", "Person"),
                    ("place", "Place"),
                    ("lore", "Lore"),
                    ("quest", "Quest"),
                ],
                default="lore",
                max_length=10,
            ),
        ),
        migrations.AddIndex("entry", models.Index(fields=["campaign", "kind"], name="entries_by_kind")),
    ]
