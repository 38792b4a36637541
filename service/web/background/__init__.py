"""Work that no request waits for: tables' clocks, batches and the books."""
