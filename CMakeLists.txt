cmake_minimum_required(VERSION 3.25)
project(Inline6 VERSION 0.1.0 DESCRIPTION "A fast JavaScript engine that is easy to embed" LANGUAGES CXX)

option(I6_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
option(I6_BUILD_SHELL "Build the shell, i6" ${PROJECT_IS_TOP_LEVEL})
option(I6_BUILD_TESTS "Build the unit tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(I6_STATIC_SHELL "Link i6 with the small libraries inside, so that it starts sooner" ON)
option(I6_BUILD_FUZZER "Build the fuzz targets with libFuzzer, which needs Clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # Unoptimized, the engine is many times slower, which a project that chose no build type does not want.
  add_compile_options(-O2 -DNDEBUG)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS ON) # Statement expressions and computed goto.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-fno-strict-aliasing -ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections
                    -Wall -Wextra $<$<COMPILE_LANGUAGE:CXX>:-Wno-invalid-offsetof> -Wno-missing-field-initializers
                    $<$<BOOL:${I6_WARNINGS_AS_ERRORS}>:-Werror>)
# A snapshot names the build that it belongs to by its build ID.
add_link_options(LINKER:--as-needed LINKER:--gc-sections LINKER:--build-id)

include(cmake/dependencies.cmake)
include(cmake/embed_scripts.cmake)

# The engine, and the layer of packages and web globals on top of its API.
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.cpp host/*.cpp)
add_library(inline6_engine OBJECT ${engine_sources})
target_include_directories(inline6_engine PUBLIC include src)
# Generated code carries no landing pads and redirects return addresses, so control-flow protection cannot
# be on. A stack protector would tax every call of the interpreter.
target_compile_options(inline6_engine PRIVATE -fno-exceptions -fno-rtti -fno-stack-protector -fcf-protection=none)
target_link_libraries(inline6_engine PUBLIC inline6_dependencies)

embed_scripts(host/scripts host/scripts.cpp)
embed_scripts(src/inspect/explain/page src/inspect/explain/page.cpp)

# The API catches what host functions throw. It stays without RTTI, as it derives from the engine's classes.
set(api_sources ${engine_sources})
list(FILTER api_sources INCLUDE REGEX "/src/api/[^/]*$")
set_source_files_properties(${api_sources} PROPERTIES COMPILE_OPTIONS -fexceptions)

include(cmake/libraries.cmake)

# The shell.
file(GLOB shell_sources CONFIGURE_DEPENDS shell/*.cpp)
if(I6_BUILD_SHELL)
  add_executable(i6 ${shell_sources})
  target_link_libraries(i6 PRIVATE inline6_engine)
  # CMake compiles it as position-independent, but leaves the linking to the compiler's default.
  target_link_options(i6 PRIVATE -pie)
  embed_scripts(shell/scripts shell/scripts.cpp)
  # Only the header: the REPL loads libedit when it starts.
  find_path(LIBEDIT_INCLUDE_DIR histedit.h REQUIRED)
  target_include_directories(i6 SYSTEM PRIVATE ${LIBEDIT_INCLUDE_DIR})
  if(I6_STATIC_SHELL)
    # The archives come first on the command line, and --as-needed then drops their shared twins.
    target_link_libraries(i6 PRIVATE ${I6_STATIC_LIBRARIES})
    target_link_options(i6 PRIVATE -static-libstdc++ -static-libgcc)
    # GNU's linker and LLVM's understand this script. Others do without.
    include(CheckLinkerFlag)
    set(startup_order ${CMAKE_CURRENT_SOURCE_DIR}/shell/startup_order.ld)
    check_linker_flag(CXX LINKER:-T,${startup_order} I6_HAS_STARTUP_ORDER)
    if(I6_HAS_STARTUP_ORDER)
      target_link_options(i6 PRIVATE LINKER:-T,${startup_order})
      set_property(TARGET i6 APPEND PROPERTY LINK_DEPENDS ${startup_order})
    endif()
  endif()
endif()

if(I6_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS tests/unit/*.cpp)
  add_executable(unit_tests ${unit_sources})
  target_compile_options(unit_tests PRIVATE -fno-rtti)
  set_source_files_properties(tests/unit/chains_test.cpp PROPERTIES COMPILE_DEFINITIONS I6_TESTS="${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(unit_tests PRIVATE inline6_engine GTest::gtest_main)
  # For fault_injection_test.cpp. The last four are the forms of operator new.
  foreach(symbol mmap mprotect madvise pthread_create calloc realloc
                 _Znwm _Znam _ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t)
    target_link_options(unit_tests PRIVATE LINKER:--wrap=${symbol})
  endforeach()
  add_test(NAME unit COMMAND unit_tests)
  add_subdirectory(examples/embedding)
  include(cmake/fuzz_targets.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
