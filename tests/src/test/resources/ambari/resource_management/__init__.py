"""A stand-in for the few parts of Ambari's library that the pack's scripts import."""
