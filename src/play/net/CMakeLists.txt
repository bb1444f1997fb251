muster_module(USES runner PACKAGES libenet libsodium libzstd)
target_compile_definitions(muster_net PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
