# A program written against one release works with every later one.
set(PACKAGE_VERSION "@VERSION@")
if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()

# The size is unknown to a project that has enabled no language.
math(EXPR _ringmaze_pointer_size "@POINTER_BITS@ / 8")
if(CMAKE_SIZEOF_VOID_P AND NOT CMAKE_SIZEOF_VOID_P EQUAL _ringmaze_pointer_size)
  set(PACKAGE_VERSION "${PACKAGE_VERSION} (@POINTER_BITS@-bit)")
  set(PACKAGE_VERSION_UNSUITABLE TRUE)
endif()
