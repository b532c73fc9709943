fedwarp_layer(hla
  SOURCES advance.c delivery.c delivery_types.c directed.c discovery.c facts.c federate.c federation.c flush.c foresight.c
          interactions.c loop.c loop_services.c membership.c message.c objects.c provision.c publications.c rates.c
          reception.c registrations.c retraction.c routes.c som.c status.c subscriptions.c support.c switches.c
          time_modes.c transportation_queries.c updates.c
          advisories/classes.c advisories/needs.c advisories/scope.c
          names/chosen.c names/entries.c names/reservations.c
          ownership/acquirer.c ownership/home.c ownership/letter.c ownership/owner.c ownership/ownership.c
          ownership/service.c ownership/stakes.c
          regions/associations.c regions/dimensions.c regions/grid.c regions/inquiries.c regions/lists.c regions/pairs.c
          regions/region.c regions/subscribing.c regions/uses.c
          synchronization/host.c synchronization/member.c synchronization/point.c synchronization/teller.c
  USES ddm/index.h engine/layer.h engine/outside/layer.h engine/regions/layer.h fedwarp/engine.h fedwarp/fom fedwarp/hla)
add_subdirectory(lifecycle)
add_subdirectory(management)
add_subdirectory(outside)
add_subdirectory(saving)
