add_library(cli-fom OBJECT check.c command.c info.c subcommand.c tree.c write.c)
target_include_directories(cli-fom PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(cli-fom PUBLIC PkgConfig::GLIB PkgConfig::JANSSON)
fedwarp_restrict_includes(cli-fom cli/fom/ fedwarp/fom)
