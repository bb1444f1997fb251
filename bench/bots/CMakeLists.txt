muster_benchmark(USES bot)
