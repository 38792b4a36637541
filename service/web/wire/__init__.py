"""What goes over the wire: request bodies, answers, problems and their schema."""
