"""What all cards are made of: embeds, controls, markdown and charts."""
