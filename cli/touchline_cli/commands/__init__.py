"""One module a command. Each imports its heavy parts inside the function, so that --help stays quick."""
