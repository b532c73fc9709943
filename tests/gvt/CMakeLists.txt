fedwarp_test(gvt fedwarp-internal)
