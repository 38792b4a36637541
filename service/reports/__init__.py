"""The reports to print: an audit's and a study's."""
