muster_module(USES match PACKAGES libzstd)
target_compile_definitions(muster_store PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
