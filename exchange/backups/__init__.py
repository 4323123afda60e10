"""The backup, and the list of erasures beside it."""
