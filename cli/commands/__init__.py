"""The verbs. These modules import nothing heavy, so that --help stays instant."""
