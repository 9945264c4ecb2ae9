"""Makes the shipped networks from self-play. See docs/training.md."""
