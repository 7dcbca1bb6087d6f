#include "scene/environment.h"

#include <tbb/parallel_for.h>

#include <numeric>

#include "kernel/world/environment.h"
#include "scene/convert.h"
#include "scene/tables.h"

namespace cistern {

using kernel::uint;

double compile_environment(const Image& map, CompiledScene& compiled) {
  compiled.scalars.environment_width = map.width;
  compiled.scalars.environment_height = map.height;
  compiled.environment.reserve(map.pixels.size());
  for (const Rgb& pixel : map.pixels) compiled.environment.push_back(to_kernel(pixel));
  compiled.environment_totals.resize(map.height + map.pixels.size());

  const auto world = compiled.host_world();
  std::vector<double> rows(map.height);
  tbb::parallel_for(0U, map.height, [&](uint row) {
    // The filtered map's mean over a texel is the mean of its values at the centres of the texel's quarters.
    std::vector<double> columns(map.width);
    for (uint column = 0; column < map.width; ++column) {
      for (const float x : {0.25F, 0.75F}) {
        for (const float y : {0.25F, 0.75F}) {
          const kernel::float2 at = {(float(column) + x) / float(map.width), (float(row) + y) / float(map.height)};
          columns[column] += brightness(environment_radiance(world, at)) / 4;
        }
      }
    }
    write_distribution(columns, &compiled.environment_totals[map.height + size_t{row} * map.width]);
    rows[row] = std::accumulate(columns.begin(), columns.end(), 0.0) *
                kernel::environment_texel_solid_angle(row, map.width, map.height);
  });
  write_distribution(rows, compiled.environment_totals.data());
  return std::accumulate(rows.begin(), rows.end(), 0.0);
}

}  // namespace cistern
