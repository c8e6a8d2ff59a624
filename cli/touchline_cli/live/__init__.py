"""What the commands that run services share."""
