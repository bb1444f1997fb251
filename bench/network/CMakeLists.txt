muster_benchmark(USES net test_support)
