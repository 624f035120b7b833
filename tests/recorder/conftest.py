collect_ignore_glob = ["*"]  # The recorder is run by hand, and needs the real engines.
