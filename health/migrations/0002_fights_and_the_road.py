from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_line_kinds_and_indexes"),
        ("characters", "0002_gear_road_and_shared_pack"),
        ("health", "0001_initial"),
        ("herbarium", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            "effect",
            "origin",
            models.CharField(
                choices=[("named", "Named"), ("condition", "Condition"), ("strike", "Strike")],
                default="named",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            "effect",
            "modifier",
            models.IntegerField(default=0, validators=[MinValueValidator(-500), MaxValueValidator(500)]),
        ),
        migrations.CreateModel(
            "AskedRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("batch", models.IntegerField()),
                ("skill", models.CharField(max_length=80)),
                (
                    "difficulty",
                    models.IntegerField(validators=[MinValueValidator(-500), MaxValueValidator(500)]),
                ),
                ("label", models.CharField(max_length=160)),
                ("secret", models.BooleanField(default=False)),
                ("result", models.CharField(blank=True, max_length=80)),
                (
                    "tone",
                    models.CharField(blank=True, choices=[("good", "good"), ("bad", "bad")], max_length=4),
                ),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True, on_delete=models.CASCADE, related_name="+", to="characters.character"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("name", models.CharField(max_length=80)),
                ("foes", models.JSONField(default=list)),
                ("met", models.BooleanField(default=False)),
                (
                    "area",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.area"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Fight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("round", models.IntegerField(default=1, validators=[MinValueValidator(1)])),
                (
                    "phase",
                    models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(20)]),
                ),
                (
                    "scene_before",
                    models.CharField(
                        choices=[
                            ("fight", "Fight"),
                            ("unsafe", "Unsafe"),
                            ("safe", "Safe"),
                            ("haven", "Safe Haven"),
                        ],
                        default="safe",
                        max_length=10,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            "KnownLeg",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("km", models.IntegerField(validators=[MinValueValidator(1), MaxValueValidator(20000)])),
                (
                    "terrain",
                    models.CharField(
                        choices=[("normal", "Normal"), ("rough", "Rough"), ("arduous", "Arduous")],
                        default="normal",
                        max_length=10,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
                ("end", models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="herbarium.area")),
                ("start", models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="herbarium.area")),
                (
                    "through",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.area"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Larder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("on_packs", models.BooleanField(default=False)),
                ("fed_until", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Mark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                (
                    "key",
                    models.CharField(
                        choices=[
                            ("acted", "Acted"),
                            ("surprised", "Surprised"),
                            ("engaged", "Engaged"),
                            ("frightened", "Frightened"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="characters.character"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Travel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("made", models.IntegerField(default=0, validators=[MinValueValidator(0)])),
                ("day", models.IntegerField(default=0, validators=[MinValueValidator(0)])),
                ("slow", models.BooleanField(default=False)),
                ("mounted", models.BooleanField(default=False)),
                (
                    "speed",
                    models.IntegerField(
                        null=True, validators=[MinValueValidator(1), MaxValueValidator(1000)]
                    ),
                ),
                (
                    "hazard",
                    models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(100)]),
                ),
                (
                    "camping",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("normal", "Normal ground"),
                            ("exposed", "Exposed ground"),
                            ("dangerous", "Dangerous ground"),
                            ("darklands", "The Darklands"),
                        ],
                        default="",
                        max_length=10,
                    ),
                ),
                ("provided", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
                (
                    "destination",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.area"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Searcher",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("sought", models.CharField(max_length=20)),
                ("poison", models.CharField(blank=True, default="", max_length=80)),
                (
                    "area",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.area"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True, on_delete=models.CASCADE, related_name="+", to="characters.character"
                    ),
                ),
                (
                    "herb",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.herb"
                    ),
                ),
                ("travel", models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="health.travel")),
            ],
        ),
        migrations.CreateModel(
            "Leg",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("km", models.IntegerField(validators=[MinValueValidator(1), MaxValueValidator(20000)])),
                (
                    "terrain",
                    models.CharField(
                        choices=[("normal", "Normal"), ("rough", "Rough"), ("arduous", "Arduous")],
                        default="normal",
                        max_length=10,
                    ),
                ),
                (
                    "through",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.area"
                    ),
                ),
                ("travel", models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="health.travel")),
            ],
        ),
    ]
