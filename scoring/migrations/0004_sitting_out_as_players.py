from typing import Any

from django.db import migrations

from scoring.rules.reading import name_key


def _names_to_players(apps: Any, schema_editor: Any) -> None:
    """A name that no player has may be somebody's former one, so it is kept as a guest's."""
    database = schema_editor.connection.alias
    matches = apps.get_model("scoring", "Match").objects.using(database)
    players = apps.get_model("scoring", "Player").objects.using(database)
    for pk, club, names in list(matches.values_list("pk", "club", "sitting_out_ids")):
        ids = []
        for name in names:
            namesakes = players.filter(club=club, key=name_key(name))
            player = (
                namesakes.filter(merged_into=None).first()
                or namesakes.last()
                or players.create(club_id=club, name=name, key=name_key(name), guest=True)
            )
            ids.append(player.pk)
        if ids:
            matches.filter(pk=pk).update(sitting_out_ids=ids)


class Migration(migrations.Migration):
    # Apart from the new columns, as PostgreSQL cannot alter a table that it has just written to.
    dependencies = [("scoring", "0003_guests_and_seasons")]

    operations = [migrations.RunPython(_names_to_players)]
