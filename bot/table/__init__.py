"""What happens at a table: who may do what, what stays secret and what is logged. Nothing here knows Discord."""
