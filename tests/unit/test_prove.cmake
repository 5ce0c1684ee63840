target_link_options(${target} PRIVATE LINKER:--wrap=gc_prove_dp,--wrap=gc_prove_sat,--wrap=gc_prove_ilp)
