# The library alone, for FetchContent and add_subdirectory. Meson builds everything else.
cmake_minimum_required(VERSION 3.16...3.25)
project(knightwalk LANGUAGES NONE)

# The target is imported, as the installed package's is, so a project can export its own targets that link to it.
if(NOT TARGET knightwalk::knightwalk)
  add_library(knightwalk::knightwalk INTERFACE IMPORTED GLOBAL)
  set_target_properties(knightwalk::knightwalk PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}"
    INTERFACE_COMPILE_FEATURES cxx_std_20)
endif()
