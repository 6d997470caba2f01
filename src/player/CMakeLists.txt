arclab_layer(player scenes)
