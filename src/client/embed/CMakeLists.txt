muster_module(USES api app TEST_LINKS muster_gfx_null)
