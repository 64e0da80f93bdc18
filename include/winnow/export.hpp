#pragma once

/* Marks what winnow's libraries export. Everything else in them is hidden. C includes this too. */
#define WINNOW_API __attribute__((visibility("default")))
