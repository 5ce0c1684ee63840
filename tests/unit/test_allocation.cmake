foreach(function malloc calloc realloc aligned_alloc posix_memalign strdup)
  target_link_options(${target} PRIVATE LINKER:--wrap=${function})
endforeach()
