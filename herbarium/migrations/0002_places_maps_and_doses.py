from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_line_kinds_and_indexes"),
        ("characters", "0002_gear_road_and_shared_pack"),
        ("herbarium", "0001_initial"),
        ("journal", "0001_initial"),
        ("pictures", "0001_initial"),
    ]

    operations = [
        migrations.AddField("area", "disease", models.CharField(blank=True, default="", max_length=80)),
        migrations.AddField("area", "hidden", models.BooleanField(default=False)),
        migrations.AddField(
            "area",
            "page",
            models.OneToOneField(
                null=True, on_delete=models.SET_NULL, related_name="area", to="journal.entry"
            ),
        ),
        migrations.AddField(
            "area",
            "safety",
            models.CharField(
                blank=True,
                choices=[("unsafe", "Unsafe"), ("safe", "Safe"), ("haven", "Safe Haven")],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField("area", "withdrawn", models.BooleanField(default=False)),
        migrations.AddField(
            "area",
            "terrain",
            models.CharField(
                choices=[("normal", "Normal"), ("rough", "Rough"), ("arduous", "Arduous")],
                default="normal",
                max_length=10,
            ),
        ),
        migrations.AddField(
            "area",
            "within",
            models.ForeignKey(null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.area"),
        ),
        migrations.AddField("dose", "examined_on", models.BigIntegerField(null=True)),
        migrations.AddField("dose", "look", models.CharField(blank=True, default="", max_length=120)),
        migrations.AddField("dose", "true_effect", models.CharField(blank=True, default="", max_length=500)),
        migrations.AddField(
            "dose",
            "true_herb",
            models.ForeignKey(null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.herb"),
        ),
        migrations.AddField(
            "dose",
            "true_kind",
            models.CharField(
                blank=True,
                choices=[
                    ("clotting", "Clotting"),
                    ("mending", "Mending"),
                    ("rejuvenating", "Rejuvenating"),
                    ("antitoxin", "Antitoxin"),
                    ("special", "Special"),
                    ("weed", "Weed"),
                ],
                default="",
                max_length=20,
            ),
        ),
        migrations.AddField("dose", "true_name", models.CharField(blank=True, default="", max_length=80)),
        migrations.AddField("dose", "true_poison", models.CharField(blank=True, default="", max_length=80)),
        migrations.AddField(
            "dose", "true_poison_name", models.CharField(blank=True, default="", max_length=80)
        ),
        migrations.AddField("herb", "also_in", models.TextField(blank=True)),
        migrations.AddField(
            "herb",
            "only_in",
            models.ForeignKey(null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.area"),
        ),
        migrations.AddField(
            "herb",
            "seed",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(999983)]),
        ),
        migrations.AlterField(
            "area",
            "environment",
            models.ForeignKey(
                null=True, on_delete=models.RESTRICT, related_name="+", to="herbarium.environment"
            ),
        ),
        migrations.AlterField("area", "name", models.CharField(max_length=120)),
        migrations.AlterField(
            "area",
            "vegetation",
            models.CharField(
                choices=[
                    ("lush", "Lush (jungle)"),
                    ("abundant", "Abundant (forest, marsh)"),
                    ("normal", "Normal (farmland, grassland)"),
                    ("scarce", "Scarce (scrub, steppe, shore)"),
                    ("barren", "Barren (glacier, desert)"),
                ],
                default="normal",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            "dose",
            "kind",
            models.CharField(
                blank=True,
                choices=[
                    ("clotting", "Clotting"),
                    ("mending", "Mending"),
                    ("rejuvenating", "Rejuvenating"),
                    ("antitoxin", "Antitoxin"),
                    ("special", "Special"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            "herb",
            "kind",
            models.CharField(
                blank=True,
                choices=[
                    ("clotting", "Clotting"),
                    ("mending", "Mending"),
                    ("rejuvenating", "Rejuvenating"),
                    ("antitoxin", "Antitoxin"),
                    ("special", "Special"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            "Infection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("disease", models.CharField(max_length=80)),
                (
                    "left",
                    models.IntegerField(
                        default=8640, validators=[MinValueValidator(1), MaxValueValidator(8640)]
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Map",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("width", models.IntegerField(validators=[MinValueValidator(1), MaxValueValidator(12000)])),
                ("height", models.IntegerField(validators=[MinValueValidator(1), MaxValueValidator(12000)])),
                (
                    "km_across",
                    models.IntegerField(
                        null=True, validators=[MinValueValidator(1), MaxValueValidator(100000)]
                    ),
                ),
                (
                    "area",
                    models.OneToOneField(on_delete=models.CASCADE, related_name="map", to="herbarium.area"),
                ),
                (
                    "picture",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="pictures.picture"),
                ),
            ],
        ),
        migrations.CreateModel(
            "MapPiece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("left", models.IntegerField(validators=[MinValueValidator(0), MaxValueValidator(12000)])),
                ("top", models.IntegerField(validators=[MinValueValidator(0), MaxValueValidator(12000)])),
                ("right", models.IntegerField(validators=[MinValueValidator(0), MaxValueValidator(12000)])),
                ("bottom", models.IntegerField(validators=[MinValueValidator(0), MaxValueValidator(12000)])),
                (
                    "map",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="pieces", to="herbarium.map"),
                ),
                (
                    "picture",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="pictures.picture"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Pin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("x", models.IntegerField(validators=[MinValueValidator(0), MaxValueValidator(10000)])),
                ("y", models.IntegerField(validators=[MinValueValidator(0), MaxValueValidator(10000)])),
                ("secret", models.BooleanField(default=False)),
                ("map", models.ForeignKey(on_delete=models.CASCADE, related_name="pins", to="herbarium.map")),
                (
                    "topic",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="pins", to="journal.topic"),
                ),
            ],
        ),
        migrations.CreateModel(
            "SharedDose",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("clotting", "Clotting"),
                            ("mending", "Mending"),
                            ("rejuvenating", "Rejuvenating"),
                            ("antitoxin", "Antitoxin"),
                            ("special", "Special"),
                        ],
                        max_length=20,
                    ),
                ),
                ("poison", models.CharField(blank=True, max_length=80)),
                ("poison_name", models.CharField(blank=True, max_length=80)),
                ("effect", models.CharField(blank=True, max_length=500)),
                ("conserved", models.BooleanField(default=False)),
                ("picked_at", models.BigIntegerField()),
                ("waited", models.BigIntegerField(default=0)),
                ("year_days", models.IntegerField()),
                (
                    "season",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("spring", "Spring"),
                            ("summer", "Summer"),
                            ("autumn", "Autumn"),
                            ("winter", "Winter"),
                        ],
                        max_length=10,
                    ),
                ),
                ("look", models.CharField(blank=True, default="", max_length=120)),
                ("examined_on", models.BigIntegerField(null=True)),
                ("true_name", models.CharField(blank=True, default="", max_length=80)),
                (
                    "true_kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("clotting", "Clotting"),
                            ("mending", "Mending"),
                            ("rejuvenating", "Rejuvenating"),
                            ("antitoxin", "Antitoxin"),
                            ("special", "Special"),
                            ("weed", "Weed"),
                        ],
                        default="",
                        max_length=20,
                    ),
                ),
                ("true_poison", models.CharField(blank=True, default="", max_length=80)),
                ("true_poison_name", models.CharField(blank=True, default="", max_length=80)),
                ("true_effect", models.CharField(blank=True, default="", max_length=500)),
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
                (
                    "environment",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.environment"
                    ),
                ),
                (
                    "finder",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="characters.character"
                    ),
                ),
                (
                    "herb",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.herb"
                    ),
                ),
                (
                    "true_herb",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="herbarium.herb"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("at", models.BigIntegerField()),
                ("area", models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="herbarium.area")),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
            ],
        ),
    ]
