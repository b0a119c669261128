"""Tests, calls and opposed tests, from the first target to Fortune, corrections and reveals."""
