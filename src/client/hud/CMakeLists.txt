muster_module(USES interface stage ui TEST_LINKS muster_gfx_null)
