arclab_layer(frame mesh)
