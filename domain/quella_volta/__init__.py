"""Quella Volta in Cui: four old heroes recall an adventure, one sentence at a time."""
