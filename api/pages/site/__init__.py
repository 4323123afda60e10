"""The public's pages as a website of plain files, made by visiting the live ones."""
