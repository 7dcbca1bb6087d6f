#pragma once

#include "kernel/math/tone.h"
#include "kernel/pass/layers.h"

namespace cistern::kernel {

/// The public `Channel`, in the same order.
enum class Channel { kColour, kAlbedo, kNormal, kDepth, kConfidence, kWeight, kFailures };

HD float srgb_of(float linear) {
  return linear <= 0.0031308F ? 12.92F * linear : 1.055F * pow(linear, 1 / 2.4F) - 0.055F;
}
HD float3 srgb_of(float3 linear) { return {srgb_of(linear.x), srgb_of(linear.y), srgb_of(linear.z)}; }

/// From indigo at 0, through teal, to yellow at 1.
HD float3 scale_colour(float level) {
  const auto middle = float3(0.1F, 0.65F, 0.6F);
  const auto end = level < 0.5F ? float3(0.2F, 0.1F, 0.5F) : float3(1, 0.9F, 0.2F);
  return lerp(middle, end, saturate(abs(2 * level - 1)));
}

/// Makes 8-bit sRGB of one channel, row by row, so that a frame leaves the device in a third of the bytes.
struct DisplayPass {
  Span<float3> colour;       ///< row by row
  Span<PixelLayers> layers;  ///< likewise
  Span<float2> weights;
  Span<float> failures;
  MutableSpan<uint> picture;
  PixelGrid grid;
  Channel channel;
  float gain;  ///< of colour or depth

  HD float3 shown(uint pixel, uint index) const {
    if (channel == Channel::kColour) return srgb_of(tone_map(min(max(colour[index] * gain, float3(0)), float3(kFar))));
    if (channel == Channel::kAlbedo) return srgb_of(layers[index].albedo);
    if (channel == Channel::kNormal) return (layers[index].normal + float3(1)) * 0.5F;
    if (channel == Channel::kDepth)
      return float3(layers[index].depth > 0 ? 1 / (1 + layers[index].depth * gain) : 0.0F);
    if (channel == Channel::kFailures) return failures[pixel] < 0 ? float3(0) : scale_colour(failures[pixel]);
    const float value = channel == Channel::kConfidence ? weights[pixel].x : weights[pixel].y;
    if (value <= 0) return float3(0);
    return scale_colour(channel == Channel::kConfidence ? log2(value) / 8 : 0.5F + log2(value) / 20);
  }

  HD void run(uint pixel) const {
    const auto at = grid.position(pixel);
    if (grid.pixel(at.x, at.y) == kNone) return;
    const uint index = uint(at.y) * grid.width + uint(at.x);
    const auto code = min(max(shown(pixel, index), float3(0)), float3(1)) * 255 + float3(0.5F);
    picture.store(index, uint(code.x) | uint(code.y) << 8 | uint(code.z) << 16 | 0xff000000U);
  }
};

}  // namespace cistern::kernel
