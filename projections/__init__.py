"""What is true now. Each projection folds events with `apply` and decides nothing."""
