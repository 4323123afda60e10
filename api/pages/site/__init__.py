"""The public's pages as a website of plain files, made by visiting the live ones.

It visits the routes of `api/pages/reading` in process, as the public, and follows their links. It then makes the
addresses relative, and the modules plain scripts; one in `static/site` stands in for its namesake. Every gate of
that visit tells the export's guard and ledger what it disclosed.
"""
