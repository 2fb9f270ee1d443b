"""One module for each command. Its `run_command` takes the parsed arguments."""
