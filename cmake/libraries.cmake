# The libraries that embedders link: Inline6::inline6, which is static, and Inline6::shared. Both export only
# the API, so that the engine's copy of fmt, say, cannot clash with the host's.

# Visibility means nothing to an archive. So the engine is first linked into one object, whose hidden symbols
# then become local. That takes GNU's tools, while for Clang, CMake chooses LLVM's if any are installed.
find_program(I6_GNU_LD NAMES ${CMAKE_LIBRARY_ARCHITECTURE}-ld.bfd ld.bfd REQUIRED)
find_program(I6_GNU_OBJCOPY NAMES ${CMAKE_LIBRARY_ARCHITECTURE}-objcopy objcopy REQUIRED)
set(prelinked ${CMAKE_CURRENT_BINARY_DIR}/inline6.o)
add_custom_command(
  OUTPUT ${prelinked}
  COMMAND ${I6_GNU_LD} -r --force-group-allocation -o ${prelinked} $<TARGET_OBJECTS:inline6_engine>
  COMMAND ${I6_GNU_OBJCOPY} --wildcard --keep-global-symbol=i6_* --keep-global-symbol=_ZN2i6*
          --keep-global-symbol=_ZNK2i6* --localize-hidden ${prelinked}
  DEPENDS inline6_engine $<TARGET_OBJECTS:inline6_engine>
  COMMAND_EXPAND_LISTS VERBATIM)
# GCC's "unique" symbols cannot be made local, and would clash with the host's.
target_compile_options(inline6_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}" MATCHES -fsanitize=address)
  # Otherwise each file registers all globals, and counts on the section groups that are dissolved here to do it once.
  target_compile_options(inline6_engine PRIVATE -fno-sanitize-address-globals-dead-stripping)
endif()
add_library(inline6 STATIC ${prelinked})
set_target_properties(inline6 PROPERTIES LINKER_LANGUAGE CXX)
# The C++ runtime is named for the sake of projects in C.
target_link_libraries(inline6 INTERFACE ${I6_LINKED_LIBRARIES} stdc++ m)
target_link_options(inline6 INTERFACE LINKER:--build-id)

add_library(inline6_shared SHARED)
target_link_libraries(inline6_shared PRIVATE inline6_engine)
# The engine's threads outlive any dlclose.
target_link_options(inline6_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map
                    LINKER:-Bsymbolic-functions LINKER:-z,nodelete)
set_target_properties(
  inline6_shared PROPERTIES OUTPUT_NAME inline6 EXPORT_NAME shared VERSION ${PROJECT_VERSION}
                            SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

include(GNUInstallDirs)
foreach(library inline6 inline6_shared)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_features(${library} INTERFACE cxx_std_20)
endforeach()
add_library(Inline6::inline6 ALIAS inline6)
add_library(Inline6::shared ALIAS inline6_shared)
