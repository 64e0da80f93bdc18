#pragma once

/* The filter for C and other languages. winnow/filter.hpp and winnow/log.hpp say what each value means.
 *
 * A call that fails returns null or -1, and winnow_last_error() then says why. A call that is given a null handle
 * fails, unless it only reads: to those, null is an empty log or entry. Texts end in a NUL, and last as long as the
 * handle that they came from. Several threads may use a handle at once, as long as none of them changes it. */

#include <stddef.h>

#include <winnow/export.hpp>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using) */
typedef struct winnow_options winnow_options;
typedef struct winnow_log winnow_log;
typedef struct winnow_entry winnow_entry;

typedef enum winnow_kind {
    WINNOW_KIND_ERROR,
    WINNOW_KIND_WARNING,
    WINNOW_KIND_UNKNOWN,
    WINNOW_KIND_REMARK,
    WINNOW_KIND_NOISE
} winnow_kind;

typedef enum winnow_show { WINNOW_SHOW_NONE, WINNOW_SHOW_WARNINGS, WINNOW_SHOW_REMARKS, WINNOW_SHOW_ALL } winnow_show;
/* NOLINTEND(modernize-use-using) */

struct _cl_program;
struct _cl_device_id;

/* Why this thread's last failed call failed. It lasts until the next one fails. */
WINNOW_API const char* winnow_last_error(void);

/* The setters copy their texts, of which a null one is empty, and return 0 on success. */
WINNOW_API winnow_options* winnow_options_create(void);
WINNOW_API void winnow_options_destroy(winnow_options* options);
WINNOW_API int winnow_options_set_vendor(winnow_options* options, const char* vendor, const char* driver_version);
WINNOW_API int winnow_options_set_succeeded(winnow_options* options, int succeeded);
WINNOW_API int winnow_options_set_source(winnow_options* options, const char* text, const char* name);
WINNOW_API int winnow_options_set_warnings_as_errors(winnow_options* options, int on);
WINNOW_API int winnow_options_add_rule_file(winnow_options* options, const char* path);
WINNOW_API int winnow_options_add_rule_text(winnow_options* options, const char* toml);

/* Null options are the defaults. `program` and `device` are a cl_program and a cl_device_id. */
WINNOW_API winnow_log* winnow_filter_log(const char* text, size_t size, const winnow_options* options);
WINNOW_API winnow_log* winnow_opencl_build_log(struct _cl_program* program, struct _cl_device_id* device,
                                               const winnow_options* options);
WINNOW_API void winnow_log_destroy(winnow_log* log);

WINNOW_API int winnow_log_has_errors(const winnow_log* log);
WINNOW_API const char* winnow_log_text(const winnow_log* log, winnow_show show);
WINNOW_API const char* winnow_log_raw(const winnow_log* log);
/* Null after the last entry. An entry lasts as long as its log. */
WINNOW_API const winnow_entry* winnow_log_entry(const winnow_log* log, size_t index);

WINNOW_API winnow_kind winnow_entry_kind(const winnow_entry* entry);
WINNOW_API const char* winnow_entry_message(const winnow_entry* entry);
WINNOW_API const char* winnow_entry_file(const winnow_entry* entry);
WINNOW_API unsigned winnow_entry_line(const winnow_entry* entry);
WINNOW_API unsigned winnow_entry_column(const winnow_entry* entry);
WINNOW_API const char* winnow_entry_excerpt(const winnow_entry* entry);
WINNOW_API const char* winnow_entry_check(const winnow_entry* entry);
/* The value of a fact such as "registers", or "" if the entry has none of that name. */
WINNOW_API const char* winnow_entry_fact(const winnow_entry* entry, const char* name);

#ifdef __cplusplus
}
#endif
