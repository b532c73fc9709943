fedwarp_test(property test-cluster)
target_sources(engine-property PRIVATE chaos.c)
