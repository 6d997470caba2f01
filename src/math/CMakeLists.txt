arclab_layer(math core dep::cglm)
target_compile_definitions(math PUBLIC CGLM_FORCE_DEPTH_ZERO_TO_ONE)
