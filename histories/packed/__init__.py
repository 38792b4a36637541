"""Files that hold other files: zip archives and Excel workbooks."""
