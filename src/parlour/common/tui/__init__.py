"""What every full screen shares."""
