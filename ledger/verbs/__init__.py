"""The verbs' declarations. They import nothing heavy, so that --help stays instant."""
