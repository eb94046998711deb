"""In release 1.0.0 a table's host was also its owner.

This is a separate migration because PostgreSQL cannot change rows and add an index in one transaction.
"""

import json
from typing import Any

from django.db import migrations
from django.db.models import F


def fill(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects
    tables.update(owner=F("host"))
    for pk in list(tables.values_list("pk", flat=True)):
        row = tables.filter(pk=pk)
        checkpoint = json.loads(row.values_list("checkpoint_json", flat=True).get())
        names = (
            each["name"] for each in checkpoint["standings"] if each["player"] == checkpoint["setup"]["host"]
        )
        bots = sum(seat["bot"] and not seat["reserved_for"] for seat in checkpoint["seats"])
        row.update(owner_name=next(names, ""), bots=bots)


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_owners_and_faces")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
