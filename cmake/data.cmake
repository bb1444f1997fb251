# Programs find their data in share/muster, beside them or one folder up. In a build it links to the sources,
# so that an edited shader or game needs no build step.
set(MUSTER_DATA_FOLDER ${PROJECT_BINARY_DIR}/share/muster)
file(MAKE_DIRECTORY ${MUSTER_DATA_FOLDER})
foreach(folder data examples games shaders)
    if(CMAKE_HOST_WIN32) # where links take special rights
        file(COPY ${PROJECT_SOURCE_DIR}/${folder} DESTINATION ${MUSTER_DATA_FOLDER})
    else()
        file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${MUSTER_DATA_FOLDER}/${folder} SYMBOLIC)
    endif()
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/LICENSE ${MUSTER_DATA_FOLDER}/LICENSE SYMBOLIC)
