import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="standing",
            name="face",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="table",
            name="bots",
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="table",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="owned_tables",
                to="tables.player",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="owner_name",
            field=models.CharField(blank=True, editable=False, max_length=128),
        ),
    ]
