"""What both commands do at a terminal: options, progress, errors and the exit status."""
