muster_benchmark(USES panels LINKS muster_gfx_null)
