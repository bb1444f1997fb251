muster_benchmark(USES app LINKS muster_gfx_null)
