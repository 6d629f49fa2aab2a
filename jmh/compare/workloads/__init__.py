"""What each system is asked to do, in the statements that its own users would write."""
