#pragma once

#include "kernel/world/world.h"

// Passes that bring a world's records to a new pose.
namespace cistern::kernel {

/// Copies records to their places in an array, a word for each job. In `edits` each is followed by its index.
struct EditPass {
  Span<uint> edits;
  MutableSpan<uint> array;
  uint record_words;
  uint edit_words;

  HD void run(uint job) const {
    const uint first = job / record_words * edit_words;
    const uint word = job % record_words;
    array.store(edits[first + record_words] * record_words + word, edits[first + word]);
  }
};

/// A corner's attributes, or offsets from them.
struct Form {
  float3 position, normal, tangent;
};

struct MorphOffset {
  Form form;
  uint weight;  ///< in `DeformPass::weights`
};

struct Influence {
  uint joint;
  float weight;
};

struct Joint {
  Basis axes;
  float3 origin;
};

/// A corner of a mesh that deforms. Offsets and influences that are zero are left out.
struct RestCorner {
  Form form;
  uint corner;  ///< in `World::corners`
  uint first_offset, last_offset;
  uint first_influence, last_influence;  ///< the last ones are not included
};

/// Morphs and then skins.
struct DeformPass {
  Span<RestCorner> rest;
  Span<MorphOffset> offsets;
  Span<Influence> influences;
  Span<float> weights;
  Span<Joint> joints;
  MutableSpan<Corner> corners;

  HD Form morphed(const RestCorner& source) const {
    auto form = source.form;
    for (uint i = source.first_offset; i < source.last_offset; ++i) {
      const auto offset = offsets[i];
      form.position += offset.form.position * weights[offset.weight];
      form.normal += offset.form.normal * weights[offset.weight];
      form.tangent += offset.form.tangent * weights[offset.weight];
    }
    return form;
  }

  HD Form skinned(const RestCorner& source, const Form& form) const {
    if (source.first_influence == source.last_influence) return form;
    Joint blend = {};
    for (uint i = source.first_influence; i < source.last_influence; ++i) {
      const auto influence = influences[i];
      const auto joint = joints[influence.joint];
      blend.axes.x += joint.axes.x * influence.weight;
      blend.axes.y += joint.axes.y * influence.weight;
      blend.axes.z += joint.axes.z * influence.weight;
      blend.origin += joint.origin * influence.weight;
    }
    return {blend.axes.apply(form.position) + blend.origin,
            blend.axes.apply_to_normal(form.normal) * blend.axes.handedness(), blend.axes.apply(form.tangent)};
  }

  HD void run(uint job) const {
    const auto source = rest[job];
    const auto form = skinned(source, morphed(source));
    auto corner = corners[source.corner];
    corner.position = form.position;
    corner.normal = pack_direction(form.normal);
    corner.tangent = (pack_direction(form.tangent) & ~1U) | (corner.tangent & 1U);
    corners.store(source.corner, corner);
  }
};

}  // namespace cistern::kernel
