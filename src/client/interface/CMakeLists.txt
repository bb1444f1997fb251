muster_module(USES canvas platform lua TEST_LINKS muster_gfx_null)
