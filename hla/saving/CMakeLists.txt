target_sources(hla PRIVATE adopt.c keeper.c manifest.c member.c outcome.c progress.c requests.c restore.c save.c
  schedule.c statuses.c)
