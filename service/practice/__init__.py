"""The drills for trainee dealers."""
