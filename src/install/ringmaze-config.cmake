# ringmaze::ringmaze is the library. ringmaze::dropin adds the drop-in flag, and needs CMake 3.12.
# ringmaze_link_fitted(TARGET HEADER) takes its place for a program with a header from `ringmaze fit`.
if(TARGET ringmaze::ringmaze)
  return()
endif()

get_filename_component(_ringmaze_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_ringmaze_prefix "${_ringmaze_prefix}/../../.." ABSOLUTE)

add_library(ringmaze::ringmaze STATIC IMPORTED)
set_target_properties(ringmaze::ringmaze PROPERTIES
  IMPORTED_LOCATION "${_ringmaze_prefix}/lib/libringmaze.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_ringmaze_prefix}/include")

add_library(ringmaze::dropin INTERFACE IMPORTED)
set_target_properties(ringmaze::dropin PROPERTIES
  INTERFACE_COMPILE_OPTIONS "SHELL:-include ringmaze_dropin.h"
  INTERFACE_LINK_LIBRARIES ringmaze::ringmaze)

function(ringmaze_link_fitted target header)
  get_filename_component(header "${header}" ABSOLUTE)
  target_compile_options(${target} PRIVATE "-include${header}")
  # Unlike target_link_libraries, this suits a target that uses either form of that command.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ringmaze::ringmaze)
endfunction()

unset(_ringmaze_prefix)
