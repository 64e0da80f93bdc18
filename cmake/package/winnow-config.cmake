# Gives the targets winnow::winnow, winnow::filter and winnow::command, and the function winnow_embed_source.
include("${CMAKE_CURRENT_LIST_DIR}/winnow-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/EmbedSource.cmake")
