#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>

#include "kernel/showroom_frame.h"
#include "kernel/technique/direct.h"
#include "kernel/technique/indirect.h"
#include "support/names.h"

namespace cistern::test {
namespace {

using kernel::Junction;
using kernel::PathReuse;
using kernel::PathSample;
using kernel::Shift;

/// A traced ray starts just off its surface, and a reconnection exactly on it. That moves a direction by about 1e-5
/// over the segment's length, which short segments and sharp lobes magnify.
constexpr float kRounding = 0.01F;

bool is_near(float value, float expected) { return std::abs(value - expected) <= kRounding * expected; }

/// Whether a shift gives a reservoir's own values, once its Jacobian is multiplied by `earlier`.
template <typename Sample>
bool restores(const Shift& shift, const kernel::Reservoir<Sample>& original, float earlier = 1) {
  return length(shift.integrand - original.integrand) <= kRounding * length(original.integrand) &&
         is_near(shift.target, original.target) && is_near(shift.jacobian * earlier, 1);
}

/// Counts how often a property holds, apart for each kind of sample so that a rare kind cannot hide.
class Census {
 public:
  void add(const std::string& kind, bool holds) {
    kinds_[kind].cases += 1;
    kinds_[kind].exceptions += holds ? 0 : 1;
  }

  void add(const PathSample& path, bool holds) {
    add("junction " + std::to_string(int(path.junction())), holds);
    add("lobes before " + std::to_string(path.lobes_before()), holds);
    add("lobes after " + std::to_string(path.lobes_after()), holds);
    add(path.k() > 2 ? "replayed" : "joined at once", holds);
  }

  /// The same rounding can carry a path across an edge or a threshold, about once in a thousand. Counts are Poisson.
  void expect_it_held() const {
    EXPECT_FALSE(kinds_.empty());
    for (const auto& [kind, count] : kinds_) {
      const double expected = count.cases / 1000;
      EXPECT_LE(count.exceptions, expected + 5 * std::sqrt(expected) + 1) << kind << ", of " << count.cases;
    }
  }

  void expect_every_kind_of_path() const {
    for (int junction = 0; junction <= int(Junction::kNothing); ++junction) expect_some("junction", junction);
    for (uint lobe = 1; lobe < kernel::kAllLobes; lobe *= 2) {
      expect_some("lobes before", lobe);
      expect_some("lobes after", lobe);
    }
    EXPECT_TRUE(kinds_.contains("replayed"));
  }

 private:
  struct Count {
    double cases = 0;
    double exceptions = 0;
  };

  void expect_some(const std::string& kind, uint number) const {
    EXPECT_TRUE(kinds_.contains(kind + " " + std::to_string(number))) << kind << " " << number;
  }

  std::map<std::string, Count> kinds_;
};

class PathShift : public testing::TestWithParam<ShiftMap> {
 protected:
  void TearDown() override {
    census.expect_it_held();
    if (GetParam() != ShiftMap::kReplay) census.expect_every_kind_of_path();
  }

  ShowroomFrame showroom{GetParam()};
  PathReuse technique = showroom.technique<PathReuse>();
  Census census;
};

TEST_P(PathShift, ToTheSamePixelChangesNothing) {
  for (const auto& [pixel, neighbour, reservoir] : showroom.draw(technique)) {
    census.add(reservoir.sample, restores(shifted(technique, reservoir.sample, pixel), reservoir));
  }
}

TEST_P(PathShift, ThereAndBackReturnsThePathWithJacobiansThatMultiplyToOne) {
  for (const auto& [pixel, neighbour, reservoir] : showroom.draw(technique)) {
    const Shift there = shifted(technique, reservoir.sample, neighbour);
    if (there.target == 0) continue;
    const PathSample moved = PathReuse::moved(reservoir.sample, neighbour, there.jacobian);
    const bool is_at_home = is_near(shifted(technique, moved, neighbour).jacobian, 1);
    census.add(moved, is_at_home && restores(shifted(technique, moved, pixel), reservoir, there.jacobian));
  }
}

INSTANTIATE_TEST_SUITE_P(Maps, PathShift,
                         testing::Values(ShiftMap::kHybrid, ShiftMap::kHybrid2022, ShiftMap::kReconnect,
                                         ShiftMap::kReplay),
                         named("Hybrid", "Hybrid2022", "Reconnect", "Replay"));

// Otherwise the neighbour would have drawn the same path with an earlier reconnection, and it would count twice.
TEST(PureReconnection, FailsWhereTheShiftedPathHasTwoRoughLobesInARowSooner) {
  const ShowroomFrame showroom(ShiftMap::kReconnect);
  const auto technique = showroom.technique<PathReuse>();
  uint replayed = 0;
  for (const auto& [pixel, neighbour, reservoir] : showroom.draw(technique)) {
    const PathSample& path = reservoir.sample;
    if (path.k() <= 2 || shifted(technique, path, neighbour).target == 0) continue;
    ++replayed;
    auto is_rough = replay(showroom.frame(), path, neighbour).is_rough;
    is_rough.push_back(path.junction() != Junction::kNothing);
    ASSERT_TRUE(std::ranges::adjacent_find(is_rough, std::logical_and()) == is_rough.end()) << "pixel " << pixel;
  }
  EXPECT_GT(replayed, 0);
}

template <typename T>
void expect_same_pixel_changes_nothing(const ShowroomFrame& showroom, const T& technique) {
  Census census;
  for (const auto& [pixel, neighbour, reservoir] : showroom.draw(technique)) {
    census.add("instance " + std::to_string(showroom.frame().primary[pixel].hit.instance),
               restores(shifted(technique, reservoir.sample, pixel), reservoir));
  }
  census.expect_it_held();
}

TEST(DirectShift, ToTheSamePixelChangesNothing) {
  const ShowroomFrame showroom;
  auto technique = showroom.technique<kernel::DirectLight>();
  for (const uint shadows : {0, 1}) {
    for (const float ray_roughness : {0.45F, 1.0F}) {
      technique.evaluation.shadows = technique.rays_are_candidates = shadows;
      technique.ray_roughness = ray_roughness;
      expect_same_pixel_changes_nothing(showroom, technique);
    }
  }
}

TEST(IndirectShift, ToTheSamePixelChangesNothing) {
  const ShowroomFrame showroom;
  expect_same_pixel_changes_nothing(showroom, showroom.technique<kernel::IndirectLight>());
}

template <typename T>
typename T::Sample carried_in_place(const T& technique, const typename T::Sample& sample, float& jacobian) {
  auto carry = technique.begin_carry(sample, technique);
  for (bool more = true; more;) more = technique.resume(carry, answer(technique.frame.world, technique.ask(carry)));
  jacobian = carry.jacobian;
  return carry.sample;
}

TEST_P(PathShift, TracingTheTailAgainInTheSameSceneChangesNothing) {
  for (const auto& [pixel, neighbour, reservoir] : showroom.draw(technique)) {
    float jacobian = 0;
    const PathSample path = carried_in_place(technique, reservoir.sample, jacobian);
    census.add(reservoir.sample, restores(shifted(technique, path, pixel), reservoir, jacobian));
  }
}

TEST(IndirectCarry, EstimatingAgainInTheSameSceneChangesNothing) {
  const ShowroomFrame showroom;
  auto technique = showroom.technique<kernel::IndirectLight>();
  technique.frame.retraces = 1;
  Census census;
  for (const auto& [pixel, neighbour, reservoir] : showroom.draw(technique)) {
    float jacobian = 0;
    const auto sample = carried_in_place(technique, reservoir.sample, jacobian);
    census.add("instance " + std::to_string(sample.hit.instance),
               restores(shifted(technique, sample, pixel), reservoir, jacobian));
  }
  census.expect_it_held();
}

}  // namespace
}  // namespace cistern::test
