muster_module(USES document stage match TEST_LINKS muster_gfx_null)
