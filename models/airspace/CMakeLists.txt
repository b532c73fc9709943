fedwarp_add_plugin(airspace aircraft.c airspace.c centre.c earth.c map.c messages.c)
fedwarp_add_fom(airspace airspace.xml PREFIX rpr_)
