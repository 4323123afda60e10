"""Every act that closes something: finding them for the list beside the backups, and doing them again in a restore."""
