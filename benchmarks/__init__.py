"""Timings of the product beside two yardsticks, over the loopback stand-in. Run `python -m benchmarks`."""
