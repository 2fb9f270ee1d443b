"""The exit codes of the commands. argparse exits with 2 for a usage error."""

EXIT_SUCCESS = 0
EXIT_USER_ERROR = 1
EXIT_INTERRUPTED = 130  # 128 + SIGINT, as shells report it
