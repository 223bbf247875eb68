from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battleaxe", "0002_initial"), ("campaign", "0003_line_kinds_and_indexes")]

    operations = [
        migrations.AddField("hurt", "may_scar", models.BooleanField(default=False)),
        migrations.AddField("hurt", "rested", models.BooleanField(default=False)),
        migrations.AddField("patient", "favourites", models.JSONField(default=list)),
        migrations.AlterField("chase", "gap", models.IntegerField(validators=[MinValueValidator(0)])),
        migrations.AlterField("chase", "widest_gap", models.IntegerField(validators=[MinValueValidator(1)])),
        migrations.AlterField(
            "hurt",
            "life",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "hurt",
            "wound",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "acrobatics",
            models.IntegerField(default=0, validators=[MinValueValidator(-100), MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            "patient",
            "bought",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "patient",
            "con",
            models.IntegerField(default=0, validators=[MinValueValidator(-50), MaxValueValidator(50)]),
        ),
        migrations.AlterField(
            "patient",
            "endurance",
            models.IntegerField(default=0, validators=[MinValueValidator(-100), MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            "patient",
            "given_stamina",
            models.IntegerField(null=True, validators=[MinValueValidator(0), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "patient",
            "given_wounds",
            models.IntegerField(null=True, validators=[MinValueValidator(2), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "patient",
            "height",
            models.IntegerField(default=66, validators=[MinValueValidator(0), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "herbalism",
            models.IntegerField(default=0, validators=[MinValueValidator(-100), MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            "patient",
            "hero_points",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(99)]),
        ),
        migrations.AlterField(
            "patient",
            "manoeuvre",
            models.IntegerField(default=0, validators=[MinValueValidator(-100), MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            "patient",
            "month",
            models.BigIntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(259199)]),
        ),
        migrations.CreateModel(
            "Creature",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("name", models.CharField(max_length=70)),
                (
                    "height",
                    models.IntegerField(
                        default=66, validators=[MinValueValidator(1), MaxValueValidator(10000)]
                    ),
                ),
                ("wounds", models.IntegerField(validators=[MinValueValidator(2), MaxValueValidator(500)])),
                (
                    "stamina",
                    models.IntegerField(null=True, validators=[MinValueValidator(0), MaxValueValidator(500)]),
                ),
                (
                    "con",
                    models.IntegerField(
                        default=0, validators=[MinValueValidator(-50), MaxValueValidator(50)]
                    ),
                ),
                (
                    "acrobatics",
                    models.IntegerField(
                        default=0, validators=[MinValueValidator(-100), MaxValueValidator(100)]
                    ),
                ),
                (
                    "endurance",
                    models.IntegerField(
                        default=0, validators=[MinValueValidator(-100), MaxValueValidator(100)]
                    ),
                ),
                (
                    "herbalism",
                    models.IntegerField(
                        default=0, validators=[MinValueValidator(-100), MaxValueValidator(100)]
                    ),
                ),
                (
                    "manoeuvre",
                    models.IntegerField(
                        default=0, validators=[MinValueValidator(-100), MaxValueValidator(100)]
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            "BodyMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("part", models.CharField(max_length=80)),
                ("words", models.CharField(blank=True, max_length=120)),
                ("at", models.BigIntegerField(default=0, validators=[MinValueValidator(0)])),
                ("missing", models.BooleanField(default=False)),
                (
                    "patient",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="battleaxe.patient"),
                ),
            ],
        ),
    ]
