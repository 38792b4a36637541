"""All that exists for the compiler's sake. It is used while the package is built, and is not installed."""
