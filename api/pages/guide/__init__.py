"""The volunteers' guide: one Markdown file and one folder of pictures for each language.

Bold is only for the names of pages and buttons, which a test looks up in the catalogue. Each part's heading starts with
an anchor that is the same in both languages. `python -m tests.guide.pictures` renews the pictures.
"""
