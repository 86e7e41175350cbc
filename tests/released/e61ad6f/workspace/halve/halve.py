# Halve
# Read: harness show halve
# Test: harness test halve

# Write here what the tests use.
