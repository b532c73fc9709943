fedwarp_layer(gvt SOURCES gvt.c)
