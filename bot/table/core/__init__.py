"""What every action stands on: the cached campaign, the caller, secrecy and limits."""
