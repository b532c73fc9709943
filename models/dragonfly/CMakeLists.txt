fedwarp_add_plugin(dragonfly dragonfly.c port.c router.c terminal.c trace.c)
