muster_module(USES document app TEST_LINKS muster_gfx_null)
