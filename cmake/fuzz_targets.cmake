# The fuzz targets, which the unit tests run too, and what the programs of a sanitized build need.

add_library(fuzz_targets OBJECT tests/fuzz/targets.cpp)
target_include_directories(fuzz_targets PRIVATE include)
target_link_libraries(unit_tests PRIVATE fuzz_targets)
set_source_files_properties(tests/unit/fuzz_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS I6_FUZZ_SEEDS="${PROJECT_SOURCE_DIR}/tests/fuzz/seeds")

# Its entry points are compiled in every build, so that they are checked and linted.
add_library(fuzzer_entry OBJECT tests/fuzz/fuzzer.cpp)
add_library(sanitizer_options OBJECT tests/fuzz/sanitizer_options.cpp)

if(I6_BUILD_FUZZER)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry fuzz_targets inline6_engine)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  # Only the code that reads the input guides the fuzzer. The rest would add noise, and slow down every test.
  set(guiding_sources ${engine_sources})
  list(FILTER guiding_sources INCLUDE REGEX
       "/src/(syntax/|bytecode/generator/|regexp/|builtins/(json|date|temporal)/|time/iso_|base/image_file|api/snapshot)")
  set_property(SOURCE ${guiding_sources} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()

if(CMAKE_CXX_FLAGS_DEBUG MATCHES -fsanitize=)
  # Only the C++ compiler is given the flags, and its sanitizers' libraries are needed.
  set_target_properties(counter PROPERTIES LINKER_LANGUAGE CXX)
  foreach(program i6 unit_tests fuzzer)
    if(TARGET ${program})
      target_link_libraries(${program} PRIVATE sanitizer_options)
    endif()
  endforeach()
endif()
