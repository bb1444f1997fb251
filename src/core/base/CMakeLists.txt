muster_module(PACKAGES jansson libxxhash LINKS Threads::Threads m)

# Nothing here traps, and saying so lets gcc use vector instructions for loops with conditions. No result changes.
set_source_files_properties(maths.c PROPERTIES COMPILE_OPTIONS -fno-trapping-math)

set_source_files_properties(data_folder.c PROPERTIES COMPILE_DEFINITIONS
                            MUSTER_INSTALLED_DATA="${CMAKE_INSTALL_FULL_DATADIR}/muster")
