"""The cards of tests, calls, opposed tests and odds."""
