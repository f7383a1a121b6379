"""The commands, one a file. Each imports its heavy dependencies inside the function, so that --help is quick."""
