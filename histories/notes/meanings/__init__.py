"""What each rule of the grammar says, as statements."""
