muster_module(USES hud ui net TEST_LINKS muster_gfx_null)
