arclab_layer(audio frame dep::openal)
