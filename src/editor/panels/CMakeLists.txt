muster_module(USES tools app TEST_LINKS muster_gfx_null)
