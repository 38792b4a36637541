"""What the floor does when play is not clean. Every remedy is a house convention, and names its source."""
