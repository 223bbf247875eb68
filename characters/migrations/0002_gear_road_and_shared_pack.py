from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_line_kinds_and_indexes"), ("characters", "0001_initial")]

    operations = [
        migrations.AddField("character", "needs_no_food", models.BooleanField(default=False)),
        migrations.AddField(
            "character",
            "on_the_road",
            models.CharField(
                blank=True,
                choices=[
                    ("rest", "Resting"),
                    ("light", "Light activity"),
                    ("strenuous", "Strenuous activity"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField("item", "gear", models.JSONField(default=dict)),
        migrations.AddField("item", "in_use", models.BooleanField(default=False)),
        migrations.AlterField(
            "counter",
            "most",
            models.IntegerField(null=True, validators=[MinValueValidator(0), MaxValueValidator(999999999)]),
        ),
        migrations.AlterField(
            "counter",
            "value",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(999999999)]),
        ),
        migrations.AlterField(
            "item",
            "count",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(9999)]),
        ),
        migrations.CreateModel(
            "SharedItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("supply", models.CharField(blank=True, max_length=20)),
                ("name", models.CharField(max_length=80)),
                ("note", models.CharField(blank=True, max_length=300)),
                (
                    "count",
                    models.IntegerField(
                        default=0, validators=[MinValueValidator(0), MaxValueValidator(9999)]
                    ),
                ),
                ("gear", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
            ],
        ),
    ]
