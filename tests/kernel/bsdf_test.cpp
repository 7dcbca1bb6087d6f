#include <algorithm>
#include <numeric>

#include "kernel/draws.h"
#include "kernel/world/finish.h"
#include "scene/tables.h"
#include "support/statistics.h"

namespace cistern::test {
namespace {

using namespace kernel;

/// A white material, which absorbs nothing.
struct Blend {
  const char* name;
  float specular, metallic, transmission, eta;
  bool solid;
  float clearcoat = 0, sheen = 0, anisotropy = 0, translucency = 0, film = 0;
};

void PrintTo(const Blend& blend, std::ostream* out) { *out << blend.name; }

constexpr std::array<Blend, 18> kBlends = {{{"Lambertian", 0, 0, 0, 1.5F, false},
                                            {"Metal", 1, 1, 0, 1.5F, false},
                                            {"Coated", 1, 0, 0, 1.5F, false},
                                            {"ThinGlass", 1, 0, 1, 1.5F, false},
                                            {"IntoGlass", 1, 0, 1, 1.5F, true},
                                            {"OutOfGlass", 1, 0, 1, 1 / 1.5F, true},
                                            {"ThinMixture", 0.5F, 0.3F, 0.5F, 2.4F, false},
                                            {"SolidMixture", 1, 0.3F, 0.5F, 1.33F, true},
                                            {"Clearcoat", 1, 0, 0, 1.5F, false, 1},
                                            {"Sheen", 1, 0, 0, 1.5F, false, 0, 1},
                                            {"BrushedMetal", 1, 1, 0, 1.5F, false, 0, 0, 0.7F},
                                            {"BrushedCoat", 1, 0, 0, 1.5F, false, 0, 0, 0.7F},
                                            {"BrushedGlass", 1, 0, 1, 1.5F, true, 0, 0, 0.3F},
                                            {"Translucent", 1, 0, 0, 1.5F, false, 0, 0, 0, 0.6F},
                                            {"FilmOnCoat", 1, 0, 0, 1.5F, false, 0, 0, 0, 0, 1},
                                            {"FilmOnMetal", 1, 1, 0, 1.5F, false, 0, 0, 0, 0, 1},
                                            {"FilmOnGlass", 1, 0, 1, 1.5F, true, 0, 0, 0, 0, 1},
                                            {"Everything", 1, 0.3F, 0.3F, 1.5F, false, 0.5F, 0.5F, 0.3F, 0.5F, 0.5F}}};

constexpr std::array kLobes = {kDiffuseLobe,   kReflectionLobe, kTransmissionLobe,
                               kClearcoatLobe, kSheenLobe,      kTranslucentLobe};

/// Directions as points of the unit square, magnified about an axis so that a sharp lobe there covers many cells.
struct Chart {
  Basis basis;
  size_t fineness = 20;  ///< steps across a cell

  [[nodiscard]] float2 point(float3 direction) const {
    const float3 local = basis.project(direction);
    return {std::cbrt(std::atan2(std::hypot(local.x, local.y), local.z) / kPi), turn_of(local)};
  }

  /// The integral of a density in solid angle over each cell, by the midpoint rule.
  [[nodiscard]] Values integrate(size_t side, const std::function<float(float3)>& density) const {
    const size_t steps = fineness * side;
    Values cells(side * side);
    for (size_t ring = 0; ring < steps; ++ring) {
      const float x = (float(ring) + 0.5F) / float(steps);
      const float polar = kPi * x * x * x;
      const float solid_angle = std::sin(polar) * 6 * square(kPi * x / float(steps));
      for (size_t step = 0; step < steps; ++step) {
        const float y = (float(step) + 0.5F) / float(steps);
        const float angle = 2 * kPi * (y - 0.5F);
        const float3 local = {std::sin(polar) * std::cos(angle), std::sin(polar) * std::sin(angle), std::cos(polar)};
        cells[cell_of({x, y}, side)] += density(basis.apply(local)) * solid_angle;
      }
    }
    return cells;
  }
};

testing::AssertionResult follows_its_density(const Bsdf& bsdf, uint lobe) {
  constexpr size_t kSide = 12;
  float3 axis = bsdf.normal;
  if (lobe == kReflectionLobe) axis = mirror(bsdf.view, bsdf.facets.normal);
  if (lobe == kClearcoatLobe) axis = mirror(bsdf.view, bsdf.clearcoat_facets.normal);
  if (lobe == kTransmissionLobe) axis = unit_or(bsdf.transmitted(bsdf.facets.normal), -bsdf.view);
  // A stretched lobe is a streak, thinner than the usual steps.
  const Chart chart = {basis_around(axis), bsdf.facets.has_grain() ? 80U : 20U};

  // One more cell takes the other lobes, and the draws that are absorbed.
  Values chances = chart.integrate(kSide, [&](float3 direction) { return bsdf.evaluate(direction, lobe).pdf; });
  chances.push_back(1 - std::accumulate(chances.begin(), chances.end(), 0.0));
  Values counts(chances.size());
  Random random = {hash(lobe)};
  for (uint i = 0; i < 20'000; ++i) {
    const Scatter scatter = bsdf.sample(any_pair(random), true);
    counts[scatter.lobe == lobe ? cell_of(chart.point(scatter.direction), kSide) : kSide * kSide] += 1;
  }
  return fits(counts, chances);
}

/// The share of the energy that is scattered, in the channel that keeps most. Refraction squeezes radiance, but not
/// energy.
Mean scattered_energy(const Bsdf& bsdf) {
  std::array<Mean, 3> energy;
  Random random = {hash(1)};
  for (uint i = 0; i < 20'000; ++i) {
    const Scatter scatter = bsdf.sample(any_pair(random), false);
    const bool refracted = bsdf.solid && scatter.lobe == kTransmissionLobe;
    const float3 weight = scatter.weight * (refracted ? square(bsdf.fresnel.eta) : 1);
    energy[0].add(weight.x);
    energy[1].add(weight.y);
    energy[2].add(weight.z);
  }
  return std::ranges::max(energy, {}, &Mean::value);
}

class WhiteMaterial : public testing::TestWithParam<Blend> {
 protected:
  /// `tilt` leans the shading normal away from the view.
  static Bsdf seen_at(float cosine, float roughness, float tilt = 0) {
    const Blend& blend = GetParam();
    const Finish finish = {.base_colour = float3(1),
                           .dielectric_f0 = float3(square((blend.eta - 1) / (blend.eta + 1))),
                           .specular = blend.specular,
                           .metallic = blend.metallic,
                           .roughness = roughness,
                           .transmission = blend.transmission,
                           .eta = blend.eta,
                           .solid = blend.solid};
    const Extras extras = {.clearcoat = blend.clearcoat,
                           .clearcoat_roughness = roughness,
                           .clearcoat_normal = {0, 0, 1},
                           .sheen_colour = float3(blend.sheen),
                           .sheen_roughness = roughness,
                           .anisotropy = blend.anisotropy,
                           .grain = {0.6F, 0.8F, 0},
                           .translucency = blend.translucency,
                           .translucent_colour = float3(1),
                           .film = {blend.film, 1.8F, 300}};
    return make_bsdf(finish, extras, {std::sqrt(1 - square(cosine)), 0, cosine}, {0, 0, 1},
                     normalize({-tilt, tilt / 2, 1}), {albedo_table(true).data()});
  }
};

TEST_P(WhiteMaterial, EachLobeIsSampledByItsDensity) {
  for (const float roughness : {0.08F, 0.4F, 1.0F}) {
    for (const auto& [cosine, tilt] : {std::pair(1.0F, 0.0F), {0.85F, 0.2F}, {0.3F, 0.0F}}) {
      for (const uint lobe : kLobes) {
        if ((seen_at(cosine, roughness, tilt).chances.present() & lobe) == 0) continue;
        EXPECT_TRUE(follows_its_density(seen_at(cosine, roughness, tilt), lobe))
            << "lobe " << lobe << ", roughness " << roughness << ", cosine " << cosine;
      }
    }
  }
}

TEST_P(WhiteMaterial, ItsLobesAddUpToTheWhole) {
  const Bsdf bsdf = seen_at(0.6F, 0.5F, 0.2F);
  Random random = {hash(2)};
  for (uint i = 0; i < 2000; ++i) {
    const float3 light = any_direction(random);
    const Response whole = bsdf.evaluate(light, kAllLobes);
    Response sum = {};
    for (const uint lobe : kLobes) {
      const Response part = bsdf.evaluate(light, lobe);
      sum = {sum.value + part.value, sum.pdf + part.pdf, part.total_pdf};
    }
    ASSERT_FLOAT_EQ(sum.value.x, whole.value.x);
    ASSERT_FLOAT_EQ(sum.pdf, whole.pdf);
    ASSERT_FLOAT_EQ(sum.total_pdf, whole.pdf);
  }
}

TEST_P(WhiteMaterial, SampledWeightsIntegrateItsValue) {
  const Bsdf bsdf = seen_at(0.8F, 0.6F);
  const Chart chart = {basis_around({0, 0, 1})};
  const Values cells = chart.integrate(24, [&](float3 light) { return bsdf.evaluate(light, kAllLobes).value.x; });
  for (const bool by_lobe : {false, true}) {
    EXPECT_TRUE(converges_to({std::accumulate(cells.begin(), cells.end(), 0.0)}, 0.01, [&](uint seed) {
      Random random = {hash(seed)};
      Mean weight;
      for (uint i = 0; i < 200; ++i) weight.add(bsdf.sample(any_pair(random), by_lobe).weight.x);
      return Values{weight.value()};
    }));
  }
}

TEST_P(WhiteMaterial, GainsNoEnergyInAFurnace) {
  // What one scattering loses is given back from a table: 1/512 for the points in an entry, and as much for the gaps.
  constexpr double kTableError = 2.0 / 512;
  for (const float roughness : {0.0F, 0.05F, 0.2F, 0.5F, 1.0F}) {
    for (const float cosine : {1.0F, 0.7F, 0.3F, 0.05F, 0.005F}) {
      for (const float tilt : {0.0F, 0.4F}) {
        const Mean energy = scattered_energy(seen_at(cosine, roughness, tilt));
        EXPECT_LE(energy.value(), 1 + energy.margin() + kTableError)
            << "roughness " << roughness << ", cosine " << cosine << ", tilt " << tilt;
        // Only rough glass, lobes that lean into the surface, and those whose albedo is known by a bound may lose any.
        if (GetParam().anisotropy > 0 || GetParam().film > 0) continue;
        if (tilt > 0 || cosine < 0.05F || (roughness > 0 && GetParam().transmission > 0)) continue;
        EXPECT_GE(energy.value(), 1 - energy.margin() - kTableError)
            << "roughness " << roughness << ", cosine " << cosine;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Blends, WhiteMaterial, testing::ValuesIn(kBlends), testing::PrintToStringParamName());

}  // namespace
}  // namespace cistern::test
