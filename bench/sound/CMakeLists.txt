muster_benchmark(USES stage LINKS muster_gfx_null)
