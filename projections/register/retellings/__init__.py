"""The same story, told over the years: its links, its differences, and what else may be a telling of it."""
