# The small examples.
