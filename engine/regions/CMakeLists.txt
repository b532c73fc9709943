target_sources(engine PRIVATE atlas.c footprint.c holes.c listeners.c shelf.c tray.c)
