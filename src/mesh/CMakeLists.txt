arclab_layer(mesh math)
