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
    for pk, checkpoint in list(tables.filter(seats_taken__gt=0).values_list("pk", "checkpoint_json")):
        bots = sum(seat["bot"] and not seat["reserved_for"] for seat in json.loads(checkpoint)["seats"])
        tables.filter(pk=pk).update(bots=bots)


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_owner_and_bots")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
