"""The league file: tables, migrations, the undo journal and backups."""
