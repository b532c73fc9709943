enable_language(CXX)
get_target_property(recorder_sources recorder SOURCES)
list(TRANSFORM recorder_sources PREPEND ${PROJECT_SOURCE_DIR}/models/recorder/)
fedwarp_test(recorder hla-actors PkgConfig::JANSSON)
target_sources(management-recorder PRIVATE recorded_values.c reported.c ${recorder_sources} ../improviser.c)

fedwarp_test(recorded_models test-command)
add_dependencies(management-recorded_models fedwarp-command airspace logistics recorder)

fedwarp_test(objects lifecycle-actors)
target_sources(management-objects PRIVATE federation.c lines.c manager.c requests.c services.c values.c
  ../lifecycle/saving_words.c)
