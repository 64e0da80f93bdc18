// The `./application` of the manual's commands. It runs the kernel of application.cl over four integers.

#include <vector>

#include <winnow/winnow.hpp>

int main() {
    const winnow::Queue queue{winnow::Device::select()};
    const winnow::Program program = queue.device().build(winnow::Source::from_file("application.cl"));
    queue.launch(program.kernel(program.kernel_names().front()), {.global = 4}, queue.upload(std::vector{1, 2, 3, 4}));
    queue.finish();
}
