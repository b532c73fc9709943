target_sources(engine PRIVATE layer.c outside.c)
