from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models


def mark_large_kins(apps: Any, schema_editor: Any) -> None:
    sheets = apps.get_model("darkmaster", "Patient").objects.using(schema_editor.connection.alias)
    sheets.filter(kin__in=["Stone Troll", "Firbolg"]).update(large=True, milder_criticals=1)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_line_kinds_and_indexes"), ("darkmaster", "0001_initial")]

    operations = [
        migrations.AddField("affliction", "onset", models.CharField(blank=True, default="", max_length=40)),
        migrations.AddField("bout", "onset", models.CharField(blank=True, default="", max_length=40)),
        migrations.AddField(
            "patient", "backgrounds", models.TextField(blank=True, default="", max_length=3000)
        ),
        migrations.AddField(
            "patient",
            "boost",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(999999)]),
        ),
        migrations.AddField("patient", "coating", models.CharField(blank=True, default="", max_length=80)),
        migrations.AddField("patient", "favourites", models.JSONField(default=list)),
        migrations.AddField("patient", "held", models.BooleanField(default=False)),
        migrations.AddField(
            "patient",
            "hungry",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(999999)]),
        ),
        migrations.AddField("patient", "large", models.BooleanField(default=False)),
        migrations.AddField(
            "patient",
            "load",
            models.CharField(
                choices=[
                    ("unencumbered", "Unencumbered"),
                    ("light", "Lightly Encumbered"),
                    ("encumbered", "Encumbered"),
                    ("heavy", "Heavily Encumbered"),
                    ("over", "Over Encumbered"),
                ],
                default="unencumbered",
                max_length=20,
            ),
        ),
        migrations.AddField(
            "patient",
            "milder_criticals",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(5)]),
        ),
        migrations.AddField(
            "patient",
            "mp_bonus",
            models.IntegerField(null=True, validators=[MinValueValidator(0), MaxValueValidator(10000)]),
        ),
        migrations.AddField(
            "patient",
            "mp_bought",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(10000)]),
        ),
        migrations.AddField(
            "patient",
            "mp_kin",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AddField(
            "patient",
            "mp_per_level",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(100)]),
        ),
        migrations.AddField(
            "patient",
            "mp_rested",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(359)]),
        ),
        migrations.AddField(
            "patient",
            "mp_special",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AddField(
            "patient",
            "mp_spent",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(1000000000)]),
        ),
        migrations.AddField(
            "patient",
            "mp_stat",
            models.CharField(
                blank=True,
                choices=[
                    ("brawn", "Brawn"),
                    ("swiftness", "Swiftness"),
                    ("fortitude", "Fortitude"),
                    ("wits", "Wits"),
                    ("wisdom", "Wisdom"),
                    ("bearing", "Bearing"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField("patient", "out_cold", models.BooleanField(default=False)),
        migrations.AddField(
            "patient",
            "parry",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(1000000)]),
        ),
        migrations.AddField(
            "patient",
            "path",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(999999)]),
        ),
        migrations.AddField("patient", "prone", models.BooleanField(default=False)),
        migrations.AddField(
            "patient",
            "spell_bonus",
            models.IntegerField(default=0, validators=[MinValueValidator(-500), MaxValueValidator(500)]),
        ),
        migrations.AddField("patient", "stat_block", models.JSONField(default=dict)),
        migrations.AddField(
            "patient",
            "unarmed",
            models.CharField(
                blank=True,
                choices=[("Punch", "Punch"), ("Kick", "Kick"), ("Grappling", "Grappling")],
                default="",
                max_length=20,
            ),
        ),
        migrations.AddField("patient", "undaunted", models.BooleanField(default=False)),
        migrations.AddField(
            "patient",
            "wealth",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(100)]),
        ),
        migrations.AddField("wound", "name", models.CharField(blank=True, default="", max_length=80)),
        migrations.AlterField(
            "affliction",
            "fail_exhaustion",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            "affliction",
            "first_save",
            models.IntegerField(null=True, validators=[MinValueValidator(1), MaxValueValidator(365)]),
        ),
        migrations.AlterField(
            "affliction",
            "level",
            models.IntegerField(null=True, validators=[MinValueValidator(0), MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            "affliction",
            "penalty",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "bout",
            "fail_exhaustion",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            "bout",
            "first_save",
            models.IntegerField(null=True, validators=[MinValueValidator(1), MaxValueValidator(365)]),
        ),
        migrations.AlterField(
            "bout",
            "level",
            models.IntegerField(null=True, validators=[MinValueValidator(0), MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            "bout",
            "penalty",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "injury", "earned_last_day", models.IntegerField(default=0, validators=[MinValueValidator(0)])
        ),
        migrations.AlterField(
            "injury", "herbs", models.IntegerField(default=0, validators=[MinValueValidator(0)])
        ),
        migrations.AlterField(
            "injury",
            "penalty",
            models.IntegerField(validators=[MinValueValidator(0), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "armor_limit",
            models.IntegerField(null=True, validators=[MinValueValidator(0), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "patient",
            "base_move",
            models.IntegerField(default=15, validators=[MinValueValidator(0), MaxValueValidator(1000)]),
        ),
        migrations.AlterField(
            "patient",
            "bearing",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "body_cap",
            models.IntegerField(null=True, validators=[MinValueValidator(1), MaxValueValidator(5000)]),
        ),
        migrations.AlterField(
            "patient",
            "brawn",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient", "convalescence", models.IntegerField(default=0, validators=[MinValueValidator(0)])
        ),
        migrations.AlterField(
            "patient", "cordial", models.IntegerField(default=0, validators=[MinValueValidator(0)])
        ),
        migrations.AlterField(
            "patient",
            "damage",
            models.IntegerField(
                default=0, validators=[MinValueValidator(-1000000), MaxValueValidator(1000000)]
            ),
        ),
        migrations.AlterField(
            "patient",
            "defense_extra",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "disease_bonus",
            models.IntegerField(default=0, validators=[MinValueValidator(-500), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "patient",
            "drive",
            models.IntegerField(default=1, validators=[MinValueValidator(0), MaxValueValidator(5)]),
        ),
        migrations.AlterField(
            "patient",
            "exhaustion",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "fortitude",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "level",
            models.IntegerField(default=1, validators=[MinValueValidator(0), MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            "patient", "recuperated", models.IntegerField(default=0, validators=[MinValueValidator(0)])
        ),
        migrations.AlterField(
            "patient",
            "rested",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(359)]),
        ),
        migrations.AlterField(
            "patient", "rises_in", models.IntegerField(null=True, validators=[MinValueValidator(0)])
        ),
        migrations.AlterField(
            "patient",
            "sleep_hours",
            models.IntegerField(default=8, validators=[MinValueValidator(1), MaxValueValidator(24)]),
        ),
        migrations.AlterField(
            "patient", "slept", models.IntegerField(default=0, validators=[MinValueValidator(0)])
        ),
        migrations.AlterField(
            "patient",
            "soul_damage",
            models.IntegerField(
                default=0, validators=[MinValueValidator(-1000000), MaxValueValidator(1000000)]
            ),
        ),
        migrations.AlterField(
            "patient",
            "swiftness",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "tsr_bonus",
            models.IntegerField(null=True, validators=[MinValueValidator(-500), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "patient",
            "tsr_kin",
            models.IntegerField(default=0, validators=[MinValueValidator(-500), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "patient",
            "tsr_special",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "wisdom",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "wits",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "wsr_bonus",
            models.IntegerField(null=True, validators=[MinValueValidator(-500), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "patient",
            "wsr_kin",
            models.IntegerField(default=0, validators=[MinValueValidator(-500), MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            "patient",
            "wsr_special",
            models.IntegerField(default=0, validators=[MinValueValidator(-10000), MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            "patient",
            "xp",
            models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(999999999)]),
        ),
        migrations.AlterField("wound", "rate", models.IntegerField(validators=[MinValueValidator(1)])),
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
                ("stat_block", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField(default=1, validators=[MinValueValidator(1)])),
                ("attacks", models.JSONField(default=dict)),
                ("criticals", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            "HeroDraft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("answers", models.JSONField(default=dict)),
                ("reached", models.IntegerField(default=0)),
                (
                    "made",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="campaign.event"
                    ),
                ),
                (
                    "member",
                    models.OneToOneField(on_delete=models.CASCADE, related_name="+", to="campaign.member"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Incubation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("key", models.CharField(max_length=80)),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(choices=[("poison", "Poison"), ("disease", "Disease")], max_length=10),
                ),
                (
                    "level",
                    models.IntegerField(null=True, validators=[MinValueValidator(0), MaxValueValidator(100)]),
                ),
                ("transmission", models.CharField(blank=True, max_length=200)),
                ("onset", models.CharField(blank=True, default="", max_length=40)),
                ("wearies", models.BooleanField(default=False)),
                ("dying_time", models.CharField(blank=True, max_length=40)),
                (
                    "condition",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("stunned", "Stunned"),
                            ("held", "Held"),
                            ("incapacitated", "Incapacitated"),
                            ("hallucinating", "Hallucinating"),
                        ],
                        max_length=20,
                    ),
                ),
                ("time", models.CharField(blank=True, max_length=40)),
                (
                    "next_condition",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("stunned", "Stunned"),
                            ("held", "Held"),
                            ("incapacitated", "Incapacitated"),
                            ("hallucinating", "Hallucinating"),
                        ],
                        max_length=20,
                    ),
                ),
                ("next_time", models.CharField(blank=True, max_length=40)),
                (
                    "penalty",
                    models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(500)]),
                ),
                ("holds_weary", models.BooleanField(default=False)),
                ("holds_exhaustion", models.BooleanField(default=False)),
                ("bars_hp", models.BooleanField(default=False)),
                ("stops_injuries", models.BooleanField(default=False)),
                ("lingers", models.BooleanField(default=False)),
                ("daily_damage", models.CharField(blank=True, max_length=40)),
                (
                    "first_save",
                    models.IntegerField(null=True, validators=[MinValueValidator(1), MaxValueValidator(365)]),
                ),
                ("pass_cures", models.BooleanField(default=False)),
                (
                    "fail_exhaustion",
                    models.IntegerField(default=0, validators=[MinValueValidator(0), MaxValueValidator(100)]),
                ),
                ("fail_damage", models.CharField(blank=True, max_length=40)),
                (
                    "fail_condition",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("stunned", "Stunned"),
                            ("held", "Held"),
                            ("incapacitated", "Incapacitated"),
                            ("hallucinating", "Hallucinating"),
                        ],
                        max_length=20,
                    ),
                ),
                ("fail_dying_time", models.CharField(blank=True, max_length=40)),
                ("fail_ends_saves", models.BooleanField(default=False)),
                (
                    "again_condition",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("stunned", "Stunned"),
                            ("held", "Held"),
                            ("incapacitated", "Incapacitated"),
                            ("hallucinating", "Hallucinating"),
                        ],
                        max_length=20,
                    ),
                ),
                ("again_time", models.CharField(blank=True, max_length=40)),
                ("left", models.BigIntegerField()),
                (
                    "patient",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="darkmaster.patient"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Pattern",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("name", models.CharField(max_length=80)),
                ("gear", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            "Spell",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("name", models.CharField(max_length=80)),
                ("lore", models.CharField(max_length=40)),
                (
                    "cost",
                    models.IntegerField(
                        default=1, validators=[MinValueValidator(0), MaxValueValidator(1000)]
                    ),
                ),
                ("notes", models.CharField(blank=True, max_length=1000)),
                (
                    "effect",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("heal", "Restore HP"),
                            ("clot", "Lessen Bleeding"),
                            ("step_down", "Ease an Injury"),
                            ("cleanse", "End Lingering"),
                            ("save", "Give a save against a poison or disease"),
                            ("cure", "End a poison or disease"),
                            ("end_weary", "End Weary"),
                            ("end_stunned", "End Stunned"),
                            ("restore_soul", "Remove Soul Damage"),
                            ("timed", "Set a timed effect"),
                            ("bolt", "Attack as a bolt or blast"),
                        ],
                        max_length=20,
                    ),
                ),
                ("amount", models.CharField(blank=True, max_length=40)),
                ("time", models.CharField(blank=True, max_length=40)),
                (
                    "condition",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("stunned", "Stunned"),
                            ("held", "Held"),
                            ("prone", "Prone"),
                            ("incapacitated", "Incapacitated"),
                            ("hallucinating", "Hallucinating"),
                            ("dying", "Dying"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "modifier",
                    models.IntegerField(
                        default=0, validators=[MinValueValidator(-500), MaxValueValidator(500)]
                    ),
                ),
                (
                    "table",
                    models.CharField(
                        choices=[
                            ("edged", "Edged"),
                            ("blunt", "Blunt"),
                            ("missile", "Missile"),
                            ("unarmed", "Unarmed"),
                            ("beast", "Beast"),
                            ("bolt", "Bolt"),
                            ("area", "Area"),
                        ],
                        default="bolt",
                        max_length=20,
                    ),
                ),
                (
                    "highest",
                    models.IntegerField(
                        default=150, validators=[MinValueValidator(11), MaxValueValidator(175)]
                    ),
                ),
                (
                    "critical",
                    models.CharField(
                        choices=[
                            ("impact", "Impact"),
                            ("cut", "Cut"),
                            ("pierce", "Pierce"),
                            ("grapple", "Grapple"),
                            ("fire", "Fire"),
                            ("lightning", "Lightning"),
                            ("frost", "Frost"),
                            ("dark", "Dark"),
                        ],
                        default="fire",
                        max_length=20,
                    ),
                ),
                (
                    "clumsy",
                    models.IntegerField(default=2, validators=[MinValueValidator(0), MaxValueValidator(95)]),
                ),
                (
                    "patient",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="darkmaster.patient"),
                ),
            ],
        ),
        migrations.CreateModel(
            "StatRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.IntegerField(default=0)),
                ("faces", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="campaign.campaign"),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True, on_delete=models.SET_NULL, related_name="+", to="campaign.member"
                    ),
                ),
            ],
        ),
        migrations.RunPython(mark_large_kins, migrations.RunPython.noop),
    ]
