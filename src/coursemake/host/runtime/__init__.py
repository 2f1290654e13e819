"""Where a learner's code runs: in the browser alone, in this host's sandbox, or on another host."""
