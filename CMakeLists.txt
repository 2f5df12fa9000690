cmake_minimum_required(VERSION 3.25)
project(Inline6 VERSION 0.1.0 LANGUAGES CXX)

option(I6_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
option(I6_BUILD_TESTS "Build the unit tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS ON) # Statement expressions and computed goto.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-fno-strict-aliasing -ffp-contract=off -fno-math-errno -Wall -Wextra
                    -Wno-invalid-offsetof -Wno-missing-field-initializers
                    $<$<BOOL:${I6_WARNINGS_AS_ERRORS}>:-Werror>)

find_package(fmt REQUIRED)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(inline6 STATIC ${engine_sources})
target_include_directories(inline6 PUBLIC include src)
target_link_libraries(inline6 PUBLIC fmt::fmt)

if(I6_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS tests/unit/*.cpp)
  add_executable(unit_tests ${unit_sources})
  target_link_libraries(unit_tests PRIVATE inline6 GTest::gtest_main)
  add_test(NAME unit COMMAND unit_tests)
endif()
