"""Commands and buttons. They read options, call the referee and send a view. No rules live here."""
