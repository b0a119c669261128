"""Finding, importing and editing characters, and their pools and conditions."""
