"""All of Tallador's HTML: one base for the pages and the reports, and the one function that fills it."""
