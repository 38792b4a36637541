"""Finding and opening files: on disk, in zip archives and in Excel workbooks."""
