arclab_layer(scenes frame physics discharge)
