muster_benchmark(USES runner)
