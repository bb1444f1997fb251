muster_module(USES runner)
target_include_directories(muster_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(muster_api PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
