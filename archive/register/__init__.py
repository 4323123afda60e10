"""The commands on entries, tellings, aliases and spreadsheets."""
