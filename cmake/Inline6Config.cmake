# Defines Inline6::inline6, the static library, and Inline6::shared.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

# Only the static library needs these. So one that is not found is left to the linker, which names it if it must.
foreach(_inline6_name double-conversion gmp)
  if(TARGET Inline6::${_inline6_name})
    continue()
  endif()
  find_library(Inline6_${_inline6_name}_LIBRARY ${_inline6_name})
  add_library(Inline6::${_inline6_name} INTERFACE IMPORTED)
  if(Inline6_${_inline6_name}_LIBRARY)
    target_link_libraries(Inline6::${_inline6_name} INTERFACE ${Inline6_${_inline6_name}_LIBRARY})
  else()
    target_link_libraries(Inline6::${_inline6_name} INTERFACE ${_inline6_name})
  endif()
endforeach()
unset(_inline6_name)

include(${CMAKE_CURRENT_LIST_DIR}/Inline6Targets.cmake)
