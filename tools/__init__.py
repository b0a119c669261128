"""Scripts that rewrite the project's generated files."""
