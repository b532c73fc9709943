fedwarp_layer(hla
  SOURCES advance.c declarations.c delivery.c discovery.c federate.c federation.c membership.c message.c objects.c
          retraction.c routes.c som.c status.c support.c time_modes.c
          loop.c loop_services.c
          ownership/acquirer.c ownership/home.c ownership/letter.c ownership/owner.c ownership/ownership.c
          ownership/service.c ownership/stakes.c synchronization/host.c synchronization/member.c
          synchronization/point.c names/chosen.c names/entries.c names/reservations.c provision.c
          flush.c facts.c
  USES engine/layer.h fedwarp/engine.h fedwarp/fom fedwarp/hla)
add_subdirectory(lifecycle)
add_subdirectory(saving)
