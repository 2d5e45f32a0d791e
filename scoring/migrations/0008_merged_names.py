from typing import Any

from django.db import migrations


def _keep_merged_names(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    players = apps.get_model("scoring", "Player").objects.using(database)
    names = apps.get_model("scoring", "FormerName").objects.using(database)
    for merged in list(players.filter(guest=False).exclude(merged_into=None).order_by("pk")):
        leads_to = {"name": merged.name, "player_id": merged.merged_into_id}
        names.update_or_create(club_id=merged.club_id, key=merged.key, defaults=leads_to)


class Migration(migrations.Migration):
    # Apart from the new tables, as PostgreSQL cannot alter a table that it has just written to.
    dependencies = [("scoring", "0007_remembered_imports")]

    operations = [migrations.RunPython(_keep_merged_names)]
