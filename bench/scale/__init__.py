"""The modules of the scale scenario. They use the tests' example calls, so glue/tests must be on the path."""
