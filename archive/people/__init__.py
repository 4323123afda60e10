"""The commands on people and their consent."""
