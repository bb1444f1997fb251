muster_module(USES hud ui runner TEST_LINKS muster_gfx_null)
