# A project of its own, which builds against an installed Muster.
cmake_minimum_required(VERSION 3.22)
project(native C CXX)
find_package(Muster REQUIRED OPTIONAL_COMPONENTS client)

add_executable(duel duel.c)
target_link_libraries(duel Muster::muster)

if(Muster_client_FOUND)
    add_executable(tithe tithe.cpp)
    target_link_libraries(tithe Muster::client)
endif()
