muster_module(USES store LINKS ${CMAKE_DL_LIBS})
