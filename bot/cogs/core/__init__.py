"""What all commands share: their options, the routing of taps, and limits on heavy work."""
