# prog.fit.h is from `ringmaze fit prog.c`.
cmake_minimum_required(VERSION 3.12)
project(fitted C)
find_package(ringmaze REQUIRED)

add_executable(prog prog.c)
ringmaze_link_fitted(prog prog.fit.h)
