"""Alembic migrations. Revisions are the format numbers 1, 2, 3 and so on."""
