target_link_options(${target} PRIVATE LINKER:--wrap=gc_propose_up_to)
