#include <winnow/detail/foreign.hpp>

namespace winnow {

Log detail::opencl_build_log(void* /*program*/, void* /*device*/, const FilterOptions& /*options*/) {
    throw Error{"cannot read an OpenCL program, as winnow was built without OpenCL: give its log to filter_log"};
}

}  // namespace winnow
