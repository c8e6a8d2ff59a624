"""The advisor: compiles models into CLang and plans how to get it to the players."""
