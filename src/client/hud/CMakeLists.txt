muster_module(USES interface stage TEST_LINKS muster_gfx_null)
