"""Mandarin: collect the zodiac's tiles by luck, theft and auction."""
