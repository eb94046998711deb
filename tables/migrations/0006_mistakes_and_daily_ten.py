import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models


def forget_grades(apps: Apps, schema_editor: object) -> None:
    """Grades are worked out again from the rounds when a page needs them, now with their mistakes."""
    for model in ("RoundGrade", "Scorecard"):
        apps.get_model("tables", model).objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0005_clubs_and_devices"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyTen",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("puzzles_json", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="roundgrade",
            name="defences",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="hinted",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="side_net_tenths",
            field=models.BigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="DailyAttempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("actions", models.JSONField(default=list)),
                ("finished", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="daily_attempts",
                        to="tables.player",
                    ),
                ),
                (
                    "ten",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="tables.dailyten",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "ten"), name="one_attempt_a_day")],
            },
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("points", models.PositiveSmallIntegerField()),
                ("soft", models.BooleanField()),
                ("pair", models.PositiveSmallIntegerField()),
                ("up", models.PositiveSmallIntegerField()),
                ("action", models.CharField(max_length=16)),
                ("best", models.CharField(max_length=16)),
                ("cost_tenths", models.FloatField()),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to="tables.round",
                    ),
                ),
                (
                    "standing",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to="tables.standing",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["standing", "-cost_tenths"], name="worst_mistakes_first")],
            },
        ),
        migrations.RunPython(forget_grades, migrations.RunPython.noop),
    ]
