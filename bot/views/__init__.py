"""Events and state into messages, for a given viewer. Views change nothing."""
