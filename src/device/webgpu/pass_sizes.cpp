#include <cstdio>

#include "device/passes.h"

/// Prints the size of each pass, a line for each list, for `write_shaders.py` to check against Slang's.
int main() {
  const auto print = []<typename... Passes>(cistern::kernel::List<Passes...> /*passes*/) {
    (std::printf("%zu ", sizeof(Passes)), ...);
    std::puts("");
  };
  for_each_list(print, cistern::kernel::Techniques());
}
