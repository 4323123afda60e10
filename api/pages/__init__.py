"""The pages, rendered on the server in Italian and English."""
