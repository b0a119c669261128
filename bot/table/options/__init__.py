"""Reading what users type into a command's options, and suggesting it."""
