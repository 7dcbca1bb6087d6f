#pragma once

#include <tuple>
#include <type_traits>

#include "kernel/pass/carry.h"
#include "kernel/pass/denoise/antialias.h"
#include "kernel/pass/denoise/blur.h"
#include "kernel/pass/denoise/remember.h"
#include "kernel/pass/denoise/split.h"
#include "kernel/pass/display.h"
#include "kernel/pass/duplication.h"
#include "kernel/pass/edit.h"
#include "kernel/pass/initial.h"
#include "kernel/pass/inspect.h"
#include "kernel/pass/layers.h"
#include "kernel/pass/lights.h"
#include "kernel/pass/merge.h"
#include "kernel/pass/neighbour.h"
#include "kernel/pass/primary.h"
#include "kernel/pass/reference.h"
#include "kernel/pass/refit.h"
#include "kernel/pass/shade.h"
#include "kernel/pass/shift.h"
#include "kernel/technique/direct.h"
#include "kernel/technique/indirect.h"
#include "kernel/technique/path.h"

// Every pass that a device must be able to run. `webgpu/write_shaders.py` reads these lists too.
namespace cistern::kernel {

template <typename... Types>
using List = std::type_identity<std::tuple<Types...>>;

using CommonPasses = List<PrimaryPass, LightTilePass, FirstLightPass, ReferencePass, NeighbourPass, AccumulatePass,
                          LayersPass, EditPass, DeformPass, PlaceFacesPass, RefitTreePass, RefitLightsPass, SplitPass,
                          RememberPass, BlurPass, AntialiasPass, DisplayPass>;

template <Technique T>
using TechniquePasses =
    List<InitialPass<T>, CarryPass<T>, ListDetoursPass<T>, QuickShiftPass<T>, ShiftPass<T>, MergePass<T>,
         SupportPass<T>, DuplicationPass<T>, ShadePass<T>, PartPass<T>, FailuresPass<T>, WeightsPass<T>>;

using Techniques = List<DirectLight, IndirectLight, PathReuse>;

/// Calls `enrol(list)` with each list of passes.
template <typename Enrol, typename... T>
void for_each_list(Enrol enrol, List<T...> /*techniques*/) {
  enrol(CommonPasses());
  (enrol(TechniquePasses<T>()), ...);
}

}  // namespace cistern::kernel
