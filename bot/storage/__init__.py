"""The database: its schema, its queries and the one writer."""
