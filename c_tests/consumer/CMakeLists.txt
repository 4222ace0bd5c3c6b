cmake_minimum_required(VERSION 3.12)
project(consumer C)
find_package(ringmaze 0.1 REQUIRED)

add_executable(own_names own_names.c)
target_link_libraries(own_names ringmaze::ringmaze)

add_executable(maze "${MAZE}")
target_link_libraries(maze ringmaze::dropin)
