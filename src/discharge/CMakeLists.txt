arclab_layer(discharge frame)
