"""Automatic backups: folders of age files, for a key that only the association's paper holds."""
