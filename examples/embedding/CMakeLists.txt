# The examples of embedding. This folder also builds by itself, against an installed Inline6.
cmake_minimum_required(VERSION 3.25)
project(Inline6Examples LANGUAGES C CXX)

if(NOT TARGET Inline6::inline6)
  find_package(Inline6 REQUIRED)
endif()

foreach(source hello.cpp plugins.cpp requests.cpp counter.c)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE Inline6::inline6)
endforeach()
